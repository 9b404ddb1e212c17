"""Keeps a browser signed in for as long as it keeps coming back."""

import time
from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

SAVED_AT = "saved_at"
RENEW_AFTER_SECONDS = 7 * 24 * 60 * 60
MOST_COOKIES = 200


class SessionStore(db.SessionStore):
    @classmethod
    def for_cookies(cls, cookies: Mapping[str, str]) -> "SessionStore":
        """Find the session under this install's cookie name, or else under any other install's.

        The name changes with a restore or a move to another folder, which must sign nobody out.
        """
        if own := cookies.get(settings.SESSION_COOKIE_NAME):
            return cls(own)
        keys = [key for name, key in cookies.items() if name.startswith("sessionid")]
        known = Session.objects.filter(pk__in=list(filter(str.isalnum, keys))[:MOST_COOKIES])
        return cls(known.order_by("expire_date").values_list("pk", flat=True).last())


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.for_cookies(request.COOKIES)


def renew_sessions(get_response: Handler) -> Handler:
    """Renew weekly, on a GET. Dating a session at every request would show who pressed Pause."""

    def renewing(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, now = request.session, int(time.time())
        if session.accessed and session.keys():
            stale = now - session.get(SAVED_AT, now) > RENEW_AFTER_SECONDS
            renamed = settings.SESSION_COOKIE_NAME not in request.COOKIES
            if session.modified or ((stale or renamed) and request.method == "GET"):
                session[SAVED_AT] = now
        return response

    return renewing

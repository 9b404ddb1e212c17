"""Keeps a browser signed in for as long as it keeps coming back."""

import time
from collections.abc import Callable
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.queries import read_one

Handler = Callable[[HttpRequest], HttpResponse]

SAVED_AT = "saved_at"
RENEW_AFTER_SECONDS = 7 * 24 * 60 * 60


class SessionStore(db.SessionStore):
    """Django's own, with a quicker read: every command and every heartbeat begins with one."""

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = read_one(_stored, key) if key.isalnum() else None
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()


def _stored(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


def renew_sessions(get_response: Handler) -> Handler:
    """Weekly, and on a GET: a session dated by every request would tell who pressed Pause."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, now = request.session, int(time.time())
        if session.accessed and session.keys():
            stale = now - session.get(SAVED_AT, now) > RENEW_AFTER_SECONDS
            if session.modified or (stale and request.method == "GET"):
                session[SAVED_AT] = now
        return response

    return middleware

"""The server's part in drafts, which `static/js/drafts.js` keeps in the browser."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from urllib.parse import parse_qs, quote, urlsplit

from django.conf import settings
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from campaigns.models import Seat

Handler = Callable[[HttpRequest], HttpResponse]

_TOKEN = re.compile(r"[0-9-]{1,64}")


def seat_owner(seat: Seat) -> str:
    """The name that a seat's drafts are kept under. Viewing as a Player reads and keeps none."""
    return "" if seat.previewer else _owner(f"seat {seat.pk} {seat.campaign.created_at}")


def _account_owner(request: HttpRequest) -> str:
    user = getattr(request, "user", None)  # A request for an unknown host is refused before that.
    return _owner(f"account {user.pk} {user.date_joined}") if user and user.pk else ""


def _owner(who: str) -> str:
    """Signed, since another install at the same address has the same ids."""
    return salted_hmac("drafts", who).hexdigest()[:32]


def context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """Away from a table, drafts are the account's."""
    return {"draft_owner": partial(_account_owner, request)}


def give_receipts(get_response: Handler) -> Handler:
    """Tell the next page that a form was saved, which a browser cannot see for itself."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if was_saved(response) and _TOKEN.fullmatch(token := request.POST.get("draft", "")):
            path = settings.SESSION_COOKIE_PATH
            response.set_cookie(
                f"saved-{token}",
                quote(path, safe=""),  # A script needs the path to delete the cookie.
                max_age=timedelta(days=1),
                path=path,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware


def was_saved(response: HttpResponse) -> bool:
    """A saved form redirects. A redirect to sign in is told apart by its `next` parameter."""
    if not isinstance(response, HttpResponseRedirect):
        return False
    return REDIRECT_FIELD_NAME not in parse_qs(urlsplit(response.url).query)

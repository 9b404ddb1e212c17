"""The error pages that Django cannot choose by their templates' names."""

import logging
import sys
from collections.abc import Callable

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from campaigns.engine.web.htmx import HtmxRequest, wants_a_page
from proscenium import disk
from proscenium.refusals import NO_ROOM, Refused, over_limit
from proscenium.serving.outages import is_outage
from rules import limits

logger = logging.getLogger(__name__)

Responder = Callable[[HtmxRequest], HttpResponse]

# Limits that only parsing a form can find. `throttle` refuses a body that is too long.
FORM_LIMITS: dict[type[Exception], str] = {
    RequestDataTooBig: f"{limits.megabytes(limits.FORM_BYTES)} of text",
    TooManyFieldsSent: f"{limits.FORM_FIELDS:,} fields",
}


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    if disk.is_full(exception):  # Django calls a session that it could not save a bad request.
        return _no_room(request)
    if limit := FORM_LIMITS.get(type(exception)):
        return _refuse(request, over_limit(limit))
    template = "400_host.html" if isinstance(exception, DisallowedHost) else "400.html"
    return render(request, template, status=400)


def server_error(request: HtmxRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):
        return _no_room(request)
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    text: str
    if "text/html" in request.headers.get("Accept", ""):
        # Without the request, whose user is in the database.
        text, kind = render_to_string("503.html"), "text/html"
    else:
        text, kind = "The database is not answering. Try again in a moment.\n", "text/plain"
    return HttpResponse(text, f"{kind}; charset=utf-8", 503, headers={"Retry-After": "2"})


def explain_wrong_methods(respond: Responder) -> Responder:
    """Django's 405 is a blank page, met by anyone who opens the address that a form posts to."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code == 405 and wants_a_page(request):
            response.content = render_to_string("405.html", request=request)
        return response

    return middleware


def _no_room(request: HtmxRequest) -> HttpResponse:
    logger.error("Cannot save. Make room on the disk of the data folder or of the database.")
    return _refuse(request, NO_ROOM)


def _refuse(request: HtmxRequest, refused: Refused) -> HttpResponse:
    if wants_a_page(request):
        return HttpResponse(refused.page(), status=refused.status)
    return HttpResponse(f"{refused.reason}\n", "text/plain; charset=utf-8", refused.status)

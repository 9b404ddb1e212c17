"""Telling htmx's requests from a browser's own, and answering them."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import reswap, retarget
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type checking: any request, once django-htmx's middleware has seen it."""

    htmx: HtmxDetails


def wants_a_page(request: HtmxRequest) -> bool:
    return not request.htmx and "text/html" in request.headers.get("Accept", "")


def as_notice(response: HttpResponse) -> HttpResponse:
    """Shown among the page's notices, whatever the button that asked for it aimed at."""
    return reswap(retarget(response, "#notices"), "innerHTML")

"""Compressed pages. Static files were compressed when they were collected."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/html", "text/csv", "text/markdown", "text/plain", "application/json")


class CompressText(GZipMiddleware):
    """BREACH guesses a page's secret from its compressed size, over requests that another site
    makes. So those are answered uncompressed, on top of Django's padding and masked CSRF token.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if foreign or not response.get("Content-Type", "").startswith(TEXT):
            return response
        return super().process_response(request, response)

"""Serving under the sub-path of PROSCENIUM_URL."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core import checks
from django.urls import URLPattern, URLResolver, get_resolver

from campaigns.engine.live.stream import App, Receive, Scope, Send


def under_prefix(app: App, prefix: str) -> App:
    """Requests look the same to `app` whether or not the proxy stripped the prefix."""

    async def prefixed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            kept = f"{scope['path']}/".startswith(f"{prefix}/")
            path = scope["path"] if kept else prefix + scope["path"]
            scope = {**scope, "root_path": prefix, "path": path}
        await app(scope, receive, send)

    return prefixed if prefix else app


def check_prefix(**kwargs: Any) -> list[checks.Error]:
    """Refuse a prefix like /tables, since we could not tell whether a proxy had stripped it."""
    first = (settings.FORCE_SCRIPT_NAME or "/").split("/")[1]
    if first not in {"static", *_first_segments(get_resolver().url_patterns)}:
        return []
    problem = f"PROSCENIUM_URL's path starts with /{first}, which the site's own pages use."
    return [checks.Error(problem, hint="Choose another, such as /play.", id="proscenium.E001")]


def _first_segments(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    for entry in patterns:
        if route := str(entry.pattern):
            yield route.split("/")[0]
        elif isinstance(entry, URLResolver):
            yield from _first_segments(entry.url_patterns)

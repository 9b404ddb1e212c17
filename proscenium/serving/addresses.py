"""Whole addresses, for links that leave the browser."""

from django.conf import settings

DEFAULT_PORT = 8000


def local_origin(port: int = DEFAULT_PORT) -> str:
    # Not "localhost", which may mean ::1, where nothing of ours listens.
    return f"http://127.0.0.1:{port}"


def absolute(path: str, *, fallback: str) -> str:
    """A reversed path at the public address, or at the `fallback` origin if there is none."""
    origin = settings.PUBLIC_URL.removesuffix(settings.FORCE_SCRIPT_NAME or "")
    return (origin or fallback) + path

"""Uploaded files, kept on disk between the preview and its confirmation."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_KEPT_SECONDS = 24 * 60 * 60


def keep(data: bytes, user_id: int) -> str:
    """Returns the token that fetches it. A user has at most a few waiting."""
    folder = _folder()
    sweep()
    with suppress(FileNotFoundError):  # Another request is sweeping too.
        for path in sorted(folder.glob(f"{user_id}-*"), key=_age)[4:]:
            path.unlink()
    token = secrets.token_hex(16)
    (folder / f"{user_id}-{token}").write_bytes(data)
    return token


def sweep() -> None:
    """Delete the uploads that nobody came back to confirm."""
    for path in _folder().iterdir():
        with suppress(FileNotFoundError):
            if re.fullmatch("[0-9]+-[0-9a-f]{32}", path.name) and _age(path) > _KEPT_SECONDS:
                path.unlink()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def fetch(token: str, user_id: int) -> bytes | None:
    if re.fullmatch("[0-9a-f]{32}", token):
        with suppress(FileNotFoundError):
            return (_folder() / f"{user_id}-{token}").read_bytes()
    return None


def discard(token: str, user_id: int) -> None:
    """Only for a token that `fetch` has accepted."""
    (_folder() / f"{user_id}-{token}").unlink(missing_ok=True)


def _folder() -> Path:
    folder = Path(settings.DATA_DIR) / "pack-uploads"
    folder.mkdir(exist_ok=True)
    return folder

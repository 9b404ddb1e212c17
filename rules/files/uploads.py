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
    with suppress(FileNotFoundError):  # Another request is sweeping too.
        ages = {path: time.time() - path.stat().st_mtime for path in folder.iterdir()}
        own = sorted(folder.glob(f"{user_id}-*"), key=lambda path: ages.get(path, 0))
        for path in {*own[4:], *(path for path, age in ages.items() if age > _KEPT_SECONDS)}:
            path.unlink()
    token = secrets.token_hex(16)
    (folder / f"{user_id}-{token}").write_bytes(data)
    return token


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

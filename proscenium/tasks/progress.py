"""How far the running task has got.

It is kept in a file, because a row written inside the task's transaction would be seen too late.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings


def tell(doing: str, percent: int) -> None:
    with suppress(OSError):
        _file().write_text(f"{percent} {doing}", "utf-8")


def read() -> tuple[str, int]:
    """The latest values given to `tell`."""
    try:
        percent, doing = _file().read_text("utf-8").split(" ", 1)
        return doing, int(percent)
    except (OSError, ValueError):  # Nothing is told yet, or it is being written.
        return "Working", 0


def clear() -> None:
    with suppress(OSError):
        _file().unlink()


def _file() -> Path:
    return Path(settings.DATA_DIR, "task-progress")

"""Pictures in the data folder. What is kept is drawn afresh: an upload's bytes are never served."""

import logging
import os
import secrets
import shutil
import subprocess
import sys
import threading
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from PIL import Image

from campaigns.engine import redrawing
from campaigns.engine.redrawing import PictureError
from rules import limits

logger = logging.getLogger(__name__)

LONGEST_SIDE = 640
LONGEST_HANDOUT_SIDE = 2000

# One at a time, so that the limit on one picture's memory is the limit on all of them.
_redrawing = threading.Lock()
_grounding = threading.Lock()


def redraw(upload: UploadedFile, longest_side: int = LONGEST_SIDE) -> bytes:
    """As a WebP: upright, shrunk to fit, opaque, and without its metadata."""
    if (upload.size or 0) > limits.PICTURE_BYTES:
        most = limits.megabytes(limits.PICTURE_BYTES)
        raise PictureError(f"That file is over {most}. Choose a smaller one.")
    with _redrawing, TemporaryFile() as file:
        file.writelines(upload.chunks())
        file.seek(0)
        return _in_another_process(file, longest_side)


def _in_another_process(file: IO[bytes], longest_side: int) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-m", redrawing.__name__, str(longest_side)],
            cwd=Path(__file__).parents[2],  # `-m` imports from here first.
            stdin=file,
            capture_output=True,
            timeout=limits.PICTURE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise PictureError("That picture took too long to read. Shrink it first.") from None
    if done.returncode == redrawing.REFUSED:
        raise PictureError(done.stdout.decode())
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        logger.warning("Redrawing a picture ended with status %s. %s", done.returncode, said)
        raise PictureError(
            "The server could not read that picture, perhaps for want of memory. Shrink it first."
        )
    return done.stdout


def folder(table_id: int) -> Path:
    return Path(settings.DATA_DIR) / "pictures" / str(table_id)


def unsaved() -> Path:
    """An empty file here names each picture whose row may never have been committed."""
    return Path(settings.DATA_DIR) / "unsaved-pictures"


def keep(table_id: int, picture: bytes) -> str:
    name = f"{secrets.token_hex(16)}.webp"
    unsaved().mkdir(exist_ok=True)
    (doubt := unsaved() / f"{table_id}-{name}").touch()
    transaction.on_commit(lambda: doubt.unlink(missing_ok=True))
    folder(table_id).mkdir(parents=True, exist_ok=True)
    try:
        with (folder(table_id) / name).open("wb") as file:
            file.write(picture)
            file.flush()
            os.fsync(file.fileno())  # The row that names it outlives a power cut, so it must too.
    except OSError:
        (folder(table_id) / name).unlink(missing_ok=True)
        raise
    return name


def for_showing(path: Path) -> bytes:
    """Earlier releases kept transparency, and so do their backups and campaign files."""
    with Image.open(path, formats=["WEBP"]) as image:
        if not image.has_transparency_data:
            return path.read_bytes()
    with _grounding:  # A revealed handout is asked for by every screen at once.
        return _grounded(path)


@lru_cache(maxsize=64)
def _grounded(path: Path) -> bytes:
    with Image.open(path, formats=["WEBP"]) as image:
        return redrawing.as_webp(redrawing.on_a_ground(image))


def discard_all(table_id: int) -> None:
    shutil.rmtree(folder(table_id), ignore_errors=True)

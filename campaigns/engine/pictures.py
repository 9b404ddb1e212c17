"""Pictures in the data folder. What is kept is drawn afresh: an upload's bytes are never served."""

import logging
import os
import secrets
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from PIL import Image

from campaigns.engine import redrawing
from campaigns.engine.redrawing import Crop, PictureError
from rules import limits

logger = logging.getLogger(__name__)

LONGEST_SIDE = 640
LONGEST_HANDOUT_SIDE = 2000
# The widths that a picture comes in. An address asks for one with `?w=`.
WIDTHS = (48, 96, 192, 384, 640, 960, 1280, 2000)

# One at a time, so that the limit on one picture's memory is the limit on all of them.
_redrawing = threading.Lock()
_making_opaque = threading.Lock()


def redraw(
    upload: UploadedFile, longest_side: int = LONGEST_SIDE, crop: Crop | None = None
) -> bytes:
    """As a WebP: upright, cropped, shrunk to fit, opaque, and without its metadata."""
    if (upload.size or 0) > limits.PICTURE_BYTES:
        most = limits.megabytes(limits.PICTURE_BYTES)
        raise PictureError(f"That file is over {most}. Choose a smaller one.")
    with _redrawing, TemporaryFile() as file:
        file.writelines(upload.chunks())
        file.seek(0)
        return _in_another_process(file, longest_side, crop)


def _in_another_process(file: IO[bytes], longest_side: int, crop: Crop | None) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-m", redrawing.__name__, str(longest_side), *map(str, crop or ())],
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
    return Path(default_storage.path(str(table_id)))


def unsaved() -> Path:
    """A folder with an empty marker file for each picture whose row is not yet committed."""
    return Path(settings.DATA_DIR) / "unsaved-pictures"


def keep(table_id: int, picture: bytes) -> str:
    """Store a new picture, and return its name."""
    name = set_aside(table_id, picture)
    transaction.on_commit(lambda: settle(table_id, name))
    return name


def set_aside(table_id: int, picture: bytes) -> str:
    """As `keep`, ahead of the transaction. Until `settle`, a sweep may take it if no row has it."""
    name = f"{secrets.token_hex(16)}.webp"
    unsaved().mkdir(exist_ok=True)
    (unsaved() / f"{table_id}-{name}").touch()
    save(table_id, name, picture)
    return name


def settle(table_id: int, name: str) -> None:
    (unsaved() / f"{table_id}-{name}").unlink(missing_ok=True)


def save(table_id: int, name: str, picture: bytes) -> None:
    try:
        stored = default_storage.save(f"{table_id}/{name}", ContentFile(picture))
        with default_storage.open(stored, "r+b") as file:
            # The row that names the picture survives a power cut, so the file must too.
            os.fsync(file.fileno())
    except OSError:
        discard(table_id, name)
        raise


def exists(table_id: int, name: str) -> bool:
    return bool(name) and default_storage.exists(f"{table_id}/{name}")


def read(table_id: int, name: str) -> bytes:
    with default_storage.open(f"{table_id}/{name}") as file:
        picture: bytes = file.read()
    return picture


def response(table_id: int, name: str) -> HttpResponse:
    if not exists(table_id, name):
        raise Http404
    picture = read(table_id, name)
    # Earlier releases kept transparency, and so do their backups and campaign files.
    if Image.open(BytesIO(picture), formats=["WEBP"]).has_transparency_data:
        with _making_opaque:  # A revealed handout is asked for by every screen at once.
            picture = _made_opaque(table_id, name)
    return HttpResponse(picture, "image/webp")


@lru_cache(maxsize=64)
def _made_opaque(table_id: int, name: str) -> bytes:
    with Image.open(BytesIO(read(table_id, name)), formats=["WEBP"]) as image:
        return redrawing.as_webp(redrawing.on_a_background(image))


def sized_response(request: HttpRequest, table_id: int, name: str) -> HttpResponse:
    """At the width in `?w=`, else whole. A browser keeps it, so the address must name the file."""
    if "w" not in request.GET:
        answer = response(table_id, name)
    elif request.GET["w"] in map(str, WIDTHS) and exists(table_id, name):
        answer = HttpResponse(at_width(table_id, name, int(request.GET["w"])), "image/webp")
    else:
        raise Http404
    answer["Cache-Control"] = "private, max-age=31536000, immutable"
    return answer


def at_width(table_id: int, name: str, width: int) -> bytes:
    """No wider than `width`. Each size is made once, and kept where no backup looks."""
    kept = _sizes(table_id) / f"{width}-{name}"
    with suppress(OSError):
        if picture := kept.read_bytes():  # A power cut may have left it empty.
            return picture
    picture = read(table_id, name)
    with Image.open(BytesIO(picture), formats=["WEBP"]) as image:
        if image.width <= width and not image.has_transparency_data:
            return picture
        opaque = redrawing.on_a_background(image)
        opaque.thumbnail((width, opaque.height), Image.Resampling.LANCZOS)
        picture = redrawing.as_webp(opaque)
    with suppress(OSError):  # On a full disk it is made again each time.
        kept.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as file:
            file.write(picture)
        Path(file.name).replace(kept)
    return picture


def _every_size() -> Path:
    return Path(settings.DATA_DIR) / "picture-sizes"


def _sizes(table_id: int) -> Path:
    return _every_size() / str(table_id)


def discard_sizes() -> None:
    """Those of every campaign. Any that is still wanted is made again."""
    shutil.rmtree(_every_size(), ignore_errors=True)


def discard(table_id: int, name: str) -> None:
    default_storage.delete(f"{table_id}/{name}")


def discard_all(table_id: int) -> None:
    shutil.rmtree(folder(table_id), ignore_errors=True)
    shutil.rmtree(_sizes(table_id), ignore_errors=True)

"""Pictures in the data folder. What is kept is drawn afresh: an upload's bytes are never served."""

import os
import secrets
import shutil
from io import BytesIO
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from rules import limits

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
LONGEST_SIDE = 640
LONGEST_HANDOUT_SIDE = 2000


class PictureError(ValueError):
    """Its message is for whoever sent the file."""


def redraw(upload: UploadedFile, longest_side: int = LONGEST_SIDE) -> bytes:
    """As a WebP: upright, shrunk to fit, and without its metadata."""
    if (upload.size or 0) > limits.PICTURE_BYTES:
        most = limits.megabytes(limits.PICTURE_BYTES)
        raise PictureError(f"That file is over {most}. Choose a smaller one.")
    too_many = f"That picture is over {limits.PICTURE_MEGAPIXELS} megapixels. Shrink it first."
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > limits.PICTURE_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            return _encode(image, longest_side)
    except Image.DecompressionBombError:
        raise PictureError(too_many) from None
    except (OSError, SyntaxError, ValueError):
        raise PictureError("That file is not a whole JPEG, PNG, WebP or GIF picture.") from None


def _encode(image: Image.Image, side: int) -> bytes:
    image.draft("RGB", (side, side))  # A JPEG can be decoded small to begin with.
    upright = ImageOps.exif_transpose(image)
    if upright.mode == "I;16":  # Converting would clip its greys to white.
        upright = upright.point(lambda grey: grey / 256)
    pixels = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    pixels.thumbnail((side, side))
    pixels.info.clear()
    encoded = BytesIO()
    pixels.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def folder(table_id: int) -> Path:
    return Path(settings.DATA_DIR) / "pictures" / str(table_id)


def keep(table_id: int, picture: bytes) -> str:
    name = f"{secrets.token_hex(16)}.webp"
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


def discard_all(table_id: int) -> None:
    shutil.rmtree(folder(table_id), ignore_errors=True)

"""Redraws a picture. `pictures.redraw` runs this as a program, so it imports nothing of Django.

In a process of its own, a decoder can be held to a limit, gives all of its memory back, and
cannot take the tables with it if it crashes.
"""

import sys
from contextlib import suppress
from io import BytesIO
from typing import IO, NamedTuple

from PIL import AvifImagePlugin, ExifTags, Image, ImageFilter, ImageOps, JpegImagePlugin

from rules import limits

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
FORMAT_NAMES = "JPEG, PNG, WebP, AVIF or GIF"
JPEG_START = b"\xff\xd8\xff"
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx")
# The exit status when standard output holds a reason, and not a picture.
REFUSED = 3
STRIP_PIXELS = 10**6
LONGEST_BEFORE_A_CROP = 2560
# Backgrounds for a transparent picture: white, near black, and a grey for light and dark ink.
BACKGROUNDS = (255, 32, 120)
# A difference in brightness beyond this makes ink no easier to read.
CLEAR_CONTRAST = 140

TOO_LARGE = (
    f"That picture is over {limits.PICTURE_MEGAPIXELS} megapixels "
    f"({limits.JPEG_MEGAPIXELS} for a JPEG). Shrink it first."
)
TOO_LONG = f"That picture is over {limits.PICTURE_SIDE:,} pixels long. Shrink it first."
NO_MEMORY = "The server has too little memory for that picture. Shrink it first."
HEIC = (
    "That is a HEIC photo, which this site cannot read. Save it as a JPEG, or send a screenshot "
    "of it."
)


class PictureError(ValueError):
    """Its message is for whoever sent the file."""


class Crop(NamedTuple):
    """The edges of the part to keep, as shares of the upright picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def read(cls, text: str) -> "Crop":
        with suppress(TypeError, ValueError):
            crop = cls(*map(float, text.split(",")))
            if 0 <= crop.left < crop.right <= 1 and 0 <= crop.top < crop.bottom <= 1:
                return crop
        raise PictureError("That crop is not a part of the picture. Choose the picture again.")

    def side_before(self, longest_side: int) -> int:
        """How far the whole picture can be shrunk, and still leave this part sharp."""
        share = min(self.right - self.left, self.bottom - self.top)
        return round(min(longest_side / share, LONGEST_BEFORE_A_CROP))

    def out_of(self, image: Image.Image) -> Image.Image:
        left, right = _pixels(self.left, self.right, image.width)
        top, bottom = _pixels(self.top, self.bottom, image.height)
        return image.crop((left, top, right, bottom))


def _pixels(start: float, end: float, length: int) -> tuple[int, int]:
    count = max(1, round((end - start) * length))
    first = min(round(start * length), length - count)
    return first, first + count


class _Jpeg(JpegImagePlugin.JpegImageFile):
    """The first picture in a JPEG. `Image.open` would refuse one of 200 megapixels."""

    def _read_dpi_from_exif(self) -> None:
        """Pillow gives up on the whole file if this tag is odd, and nothing here needs it."""


def draw(file: IO[bytes], longest_side: int, crop: Crop | None = None) -> bytes:
    header = file.read(40)
    file.seek(0)
    try:
        image = _Jpeg(file) if header.startswith(JPEG_START) else Image.open(file, formats=FORMATS)
        _check_size(image)
        small = _shrunk(image, crop.side_before(longest_side) if crop else longest_side)
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise PictureError(TOO_LARGE) from None
    except MemoryError:
        raise PictureError(NO_MEMORY) from None
    except Exception:  # Each decoder has errors of its own for a damaged file.
        broken = f"That file is not a whole {FORMAT_NAMES} picture."
        raise PictureError(HEIC if _is_heic(header) else broken) from None
    small = _upright(small, original=image)
    if crop:
        small = crop.out_of(small)
        small.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return as_webp(on_a_background(small))


def _check_size(image: Image.Image) -> None:
    megapixels = limits.JPEG_MEGAPIXELS if image.format == "JPEG" else limits.PICTURE_MEGAPIXELS
    if image.width * image.height > megapixels * 10**6:
        raise PictureError(TOO_LARGE)
    if max(image.size) > limits.PICTURE_SIDE:
        raise PictureError(TOO_LONG)


def _is_heic(header: bytes) -> bool:
    return header[4:8] == b"ftyp" and any(brand in header for brand in HEIC_BRANDS)


def _shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """Narrowed a strip at a time, since converting or resizing all of it would copy all of it."""
    scale = min(1, longest_side / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))  # A JPEG can be decoded small to begin with.
    image.load()
    narrow = Image.new("RGBA" if image.has_transparency_data else "RGB", (width, image.height))
    rows = STRIP_PIXELS // image.width
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        strip = _in_eight_bits(strip).convert(narrow.mode)
        narrow.paste(strip.resize((width, strip.height), Image.Resampling.LANCZOS), (0, top))
    return narrow.resize((width, height), Image.Resampling.LANCZOS)


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Converting 16-bit greys as they are would clip them to white."""
    if image.mode != "I;16":
        return image
    greys = image.point(lambda grey: grey / 256).convert("L")
    if "transparency" in greys.info:
        greys.info["transparency"] //= 256
    return greys


def _upright(small: Image.Image, *, original: Image.Image) -> Image.Image:
    """Only the orientation is carried over, since Pillow fails to rewrite many cameras' tags."""
    with suppress(Exception):  # A picture whose tags cannot be read is still a picture.
        small.getexif()[ExifTags.Base.Orientation] = original.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(small, in_place=True)
    return small


def on_a_background(image: Image.Image) -> Image.Image:
    """Opaque, so that its ink reads alike in either theme, on paper and in a tab of its own."""
    if image.mode != "RGBA":
        return image
    # Only the pixels next to the background have to stand out from it.
    outline = image.getchannel("A").filter(ImageFilter.FIND_EDGES)
    inks = image.convert("L").histogram(mask=outline)

    def contrast(grey: int) -> int:
        return sum(count * min(abs(ink - grey), CLEAR_CONTRAST) for ink, count in enumerate(inks))

    page = Image.new("L", image.size, max(BACKGROUNDS, key=contrast)).convert("RGB")
    page.paste(image, mask=image)
    return page


def as_webp(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def limit_this_process() -> None:
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # Leave the other cores free for play.
    if sys.platform == "linux":  # For a file that holds more than its header says.
        import resource

        with suppress(ValueError):  # The host has set a lower limit.
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PICTURE_MEMORY_BYTES,) * 2)


if __name__ == "__main__":
    limit_this_process()
    side, *edges = sys.argv[1:]
    try:
        crop = Crop(*map(float, edges)) if edges else None
        sys.stdout.buffer.write(draw(sys.stdin.buffer, int(side), crop))
    except PictureError as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(REFUSED)

"""The demos' maps, drawn in ink on parchment. Places are percentages, as a pin's are."""

import math
import random
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw

Spot = tuple[float, float]

WIDTH, HEIGHT = 1500, 1000
PAPER, INK, WATER, LEAF, ROOF = "#ead9b5", "#4a2f1b", "#9db9c0", "#a9b580", "#c08a62"


def _pixels(spot: Spot) -> Spot:
    return spot[0] * WIDTH / 100, spot[1] * HEIGHT / 100


def _smooth(spots: Sequence[Spot]) -> list[Spot]:
    """Corners are cut off again and again, until the line is a curve."""
    line = [_pixels(spot) for spot in spots]
    for _ in range(4):
        cuts = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(line)
            for share in (0.25, 0.75)
        ]
        line = [line[0], *cuts, line[-1]]
    return line


class Chart:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        self.pen, self.luck = ImageDraw.Draw(self.image), random.Random(0)

    def water(self, shore: Sequence[Spot], *corners: Spot) -> None:
        self.pen.polygon([*_smooth(shore), *map(_pixels, corners)], WATER)
        self.pen.line(_smooth(shore), INK, 3, "curve")

    def river(self, *course: Spot, width: int = 30) -> None:
        self.pen.line(_smooth(course), INK, width + 6, "curve")
        self.pen.line(_smooth(course), WATER, width, "curve")

    def road(self, *course: Spot, width: int = 10) -> None:
        self.pen.line(_smooth(course), INK, width + 5, "curve")
        self.pen.line(_smooth(course), "#f6ecd2", width, "curve")

    def _scatter(self, middle: Spot, reach: int, apart: int) -> Iterator[Spot]:
        """From the top down, so that what is nearer is drawn over what is further."""
        x, y = _pixels(middle)
        for down in range(-reach, reach, apart):
            for across in range(-reach, reach, apart):
                if math.hypot(across, down * 1.4) < reach * self.luck.uniform(0.75, 1):
                    shift = [self.luck.uniform(-0.25, 0.25) * apart for _ in range(2)]
                    yield x + across + shift[0], y + down + shift[1]

    def woods(self, middle: Spot, reach: int) -> None:
        for x, y in self._scatter(middle, reach, 32):
            self.pen.line((x, y, x, y + 22), INK, 3)
            self.pen.ellipse((x - 15, y - 17, x + 15, y + 12), LEAF, INK, 2)

    def hills(self, middle: Spot, reach: int) -> None:
        for x, y in self._scatter(middle, reach, 70):
            self.pen.polygon((x - 48, y + 30, x, y - 42, x + 48, y + 30), PAPER)
            self.pen.polygon((x + 12, y + 30, x, y - 42, x + 48, y + 30), "#c9b48a")
            self.pen.line((x - 48, y + 30, x, y - 42, x + 48, y + 30), INK, 3)

    def houses(self, middle: Spot, reach: int, size: int = 13) -> None:
        for x, y in self._scatter(middle, reach, size * 3):
            self.pen.rectangle((x - size, y, x + size, y + size), "#f6ecd2", INK, 2)
            self.pen.polygon((x - size * 1.2, y, x, y - size, x + size * 1.2, y), ROOF, INK, 2)

    def as_webp(self) -> bytes:
        self.pen.rectangle((14, 14, WIDTH - 15, HEIGHT - 15), outline=INK, width=4)
        encoded = BytesIO()
        self.image.save(encoded, "WEBP", quality=70, method=0)
        return encoded.getvalue()

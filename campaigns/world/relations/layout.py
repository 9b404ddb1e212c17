"""Where the faces of a web go, and the lines between them.

It is given only what a reader sees, and has no randomness, so nothing hidden moves anything. The
web is a phone's width and grows downwards: a ring round the centre, and a row above and below it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import hypot
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

WIDTH = 360
RADIUS = 24
LINE = 13
# An average letter's width, and how many go on a line of a name or a label.
_LETTER, _LETTERS = 6.2, 13
_STEPS = 24
# Tried in turn: how far a line bows, and how far along it the label sits.
_BOWS = (0, 45, -45, 90, -90, 150, -150)
_ALONG = (0.5, 0.35, 0.65, 0.2, 0.8)


class Point(NamedTuple):
    x: float
    y: float


_NW, _N, _NE = Point(-125, -135), Point(0, -165), Point(125, -135)
_SW, _S, _SE = Point(-125, 135), Point(0, 165), Point(125, 135)
_W, _E = Point(-138, 0), Point(138, 0)
CENTRE = Point(0, 0)
# Clockwise, for each number of neighbours.
RINGS = (
    (),
    (_S,),
    (_NW, _SE),
    (_NW, _NE, _S),
    (_NW, _NE, _SE, _SW),
    (_NW, _N, _NE, _SE, _SW),
    (_NW, _N, _NE, _SE, _S, _SW),
    (_NW, _N, _NE, _E, _SE, _S, _SW),
    (_NW, _N, _NE, _E, _SE, _S, _SW, _W),
)
_ROW = ((-135, 285), (-45, 320), (45, 320), (135, 285))
IN_A_RING, IN_A_ROW = len(RINGS) - 1, len(_ROW)


def outer_places(parents: Sequence[Point]) -> list[Point]:
    """A place beyond each of these, which are on one side of the centre and go left to right."""
    row = [Point(x, y if parents[0].y > 0 else -y) for x, y in _ROW] if parents else []

    def stretch(places: Sequence[Point]) -> float:
        return sum((place.x - parent.x) ** 2 for place, parent in zip(places, parents, strict=True))

    return list(min(combinations(row, len(parents)), key=stretch))


def _letters_wide(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def lines_of(words: str) -> tuple[str, ...]:
    """At most two."""
    fitting = _LETTERS * len(words) // _letters_wide(words) if words else 1
    lines = wrap(words, fitting)
    return (lines[0], f"{lines[1][: fitting - 1]}…") if lines[2:] else tuple(lines)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of_text(cls, lines: Sequence[str], x: float, top: float) -> "Box":
        half = max(map(_letters_wide, lines), default=0) * _LETTER / 2 + 2
        return cls(x - half, top, x + half, top + len(lines) * LINE + 3)

    def holds(self, at: Point, margin: int = 0) -> bool:
        across = self.left - margin < at.x < self.right + margin
        return across and self.top - margin < at.y < self.bottom + margin

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True)
class Figure:
    """A face, with its name beneath."""

    at: Point
    name: tuple[str, ...]

    @cached_property
    def boxes(self) -> tuple[Box, Box]:
        (x, y), reach = self.at, RADIUS + 2
        face = Box(x - reach, y - reach, x + reach, y + reach)
        return face, Box.of_text(self.name, x, y + RADIUS)

    def covers(self, point: Point) -> bool:
        near = hypot(point.x - self.at.x, point.y - self.at.y) < RADIUS + 4
        return near or self.boxes[1].holds(point, margin=4)


class Route(NamedTuple):
    points: tuple[Point, ...]
    label: Box


class Link(NamedTuple):
    """A line to draw between two figures, which are given by their places in the list."""

    start: int
    end: int
    label: tuple[str, ...]
    # It is what joins a figure to the web, so it is drawn however crowded that is.
    needed: bool


def routes(figures: Sequence[Figure], links: Sequence[Link]) -> list[Route | None]:
    """For each, the straightest way that keeps it and its label clear. None if there is no room."""
    found: list[Route | None] = []
    for link in links:
        clashes, route = _best_route(figures, link, [*filter(None, found)])
        found.append(route if link.needed or not clashes else None)
    return found


def _best_route(figures: Sequence[Figure], link: Link, drawn: list[Route]) -> tuple[int, Route]:
    others = [each for at, each in enumerate(figures) if at not in (link.start, link.end)]
    boxes = [box for each in figures for box in each.boxes] + [each.label for each in drawn]
    lines = [point for each in drawn for point in each.points]
    tried: list[tuple[int, Route]] = []
    for points in _curves(figures[link.start], figures[link.end]):
        clashes = sum(each.covers(point) for each in others for point in points)
        clashes += sum(each.label.holds(point) for each in drawn for point in points)
        clashes += sum(abs(point.x) > WIDTH / 2 for point in points)
        if clashes and tried:
            continue
        # A label must leave its own arrows in sight too.
        kept_clear = [*lines, *points[:2], *points[-2:]]
        more, label = _label_on(points, link.label, boxes, kept_clear)
        tried.append((clashes + more, Route(points, label)))
        if not clashes + more:
            break
    return min(tried, key=lambda each: each[0])


def _curves(start: Figure, end: Figure) -> Iterator[tuple[Point, ...]]:
    """Each stops short of both figures, so that its arrows show."""
    across, down = end.at.x - start.at.x, end.at.y - start.at.y
    for bow in _BOWS:
        side, points = bow / hypot(across, down), []
        for step in range(_STEPS + 1):
            along = step / _STEPS
            out = 2 * along * (1 - along) * side
            x, y = across * along - down * out, down * along + across * out
            points.append(Point(round(start.at.x + x, 1), round(start.at.y + y, 1)))
        if clear := tuple(each for each in points if not (start.covers(each) or end.covers(each))):
            yield clear


def _label_on(
    points: Sequence[Point], label: Sequence[str], boxes: list[Box], lines: list[Point]
) -> tuple[int, Box]:
    """The best place for a label, on its line or else just above, and how much it covers there."""
    tried, height = [], len(label) * LINE
    for rise, along in product((height / 2 + 2, height + 8), _ALONG):
        x, y = points[round(along * (len(points) - 1))]
        box = Box.of_text(label, x, y - rise)
        spoilt = sum(map(box.meets, boxes)) + (max(-box.left, box.right) > WIDTH / 2)
        tried.append((5 * spoilt + sum(map(box.holds, lines)), box))
        if not tried[-1][0]:
            break
    return min(tried, key=lambda each: each[0])


def view_box(figures: Iterable[Figure], drawn: Iterable[Route]) -> str:
    """The whole width, and only as much height as is used."""
    boxes = [box for each in figures for box in each.boxes] + [each.label for each in drawn]
    top, bottom = min(box.top for box in boxes) - 6, max(box.bottom for box in boxes) + 6
    return f"{-WIDTH // 2} {top:.0f} {WIDTH} {bottom - top:.0f}"

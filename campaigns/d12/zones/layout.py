"""Where each Zone is drawn, and how each link gets from one to another.

Zones sit in one or two lanes. A link runs along a lane, through the gap between the lanes, or round
the outside, so none passes behind a Zone however tall the Zones grow. The page decides whether the
lanes run across or down.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

Link = tuple[int, int]
LONGEST_SINGLE_LANE = 4
DEEPEST_DETOUR = 4
# With more links than this that pass a Zone by, the eye cannot follow any of them.
MOST_LONG_ROUTES = 3


@dataclass(frozen=True)
class Spot:
    rank: int
    lane: int


@dataclass(frozen=True)
class Route:
    """`shape` is "along", "across", "falling", "rising" or "round"; `lane` is where it starts."""

    shape: str
    lane: int
    rank: int
    to: int
    # How far outside the lane a "round" route swings.
    depth: int = 0

    @property
    def is_short(self) -> bool:
        return self.to - self.rank == 1


@dataclass(frozen=True)
class Layout:
    lanes: int
    ranks: int
    spots: tuple[Spot, ...]
    routes: tuple[Route, ...]

    @property
    def tangled(self) -> bool:
        return sum(route.to - route.rank > 1 for route in self.routes) > MOST_LONG_ROUTES


@lru_cache(maxsize=256)
def lay_out(count: int, links: tuple[Link, ...]) -> Layout:
    """Zones are numbered from 0. Spots keep their order, and routes that of the links."""
    if count <= LONGEST_SINGLE_LANE and set(links) <= set(pairwise(range(count))):
        lanes, ranks, spots = 1, count, [Spot(rank, 0) for rank in range(count)]
    else:
        lanes, ranks = 2, (count + 1) // 2
        starts = sorted((_snake(ranks), _ring(ranks)), key=lambda each: _clutter(each, links))
        tidied = (_tidy(start, links) for start in starts)
        spots = min(tidied, key=lambda each: _clutter(each, links))[:count]
    return Layout(lanes, ranks, tuple(spots), _nested([_route(spots, link) for link in links]))


def _snake(ranks: int) -> list[Spot]:
    return [Spot(rank, (rank + step) % 2) for rank in range(ranks) for step in (0, 1)]


def _ring(ranks: int) -> list[Spot]:
    out = [Spot(rank, 0) for rank in range(ranks)]
    return [*out, *(Spot(spot.rank, 1) for spot in reversed(out))]


def _tidy(spots: list[Spot], links: tuple[Link, ...]) -> list[Spot]:
    """Swap pairs for as long as that helps. With an odd number of Zones the last spot is empty."""
    least, improving = _clutter(spots, links), True
    while improving:
        improving = False
        for one, other in combinations(range(len(spots)), 2):
            swapped = list(spots)
            swapped[one], swapped[other] = spots[other], spots[one]
            if (clutter := _clutter(swapped, links)) < least:
                spots, least, improving = swapped, clutter, True
    return spots


def _clutter(spots: list[Spot], links: tuple[Link, ...]) -> int:
    """Long links are harder to follow, and those that go round take room from the Zones."""
    ends = ((spots[one], spots[other]) for one, other in links)
    spans = ((abs(a.rank - b.rank), a.lane == b.lane) for a, b in ends)
    return sum((3 * span if span > 1 else 0) if same_lane else span for span, same_lane in spans)


def _route(spots: list[Spot], link: Link) -> Route:
    start, end = sorted((spots[zone] for zone in link), key=lambda spot: (spot.rank, spot.lane))
    if start.lane == end.lane:
        shape = "along" if end.rank - start.rank == 1 else "round"
    elif start.rank == end.rank:
        shape = "across"
    else:
        shape = "rising" if start.lane else "falling"
    return Route(shape, start.lane, start.rank, end.rank)


def _nested(routes: list[Route]) -> tuple[Route, ...]:
    """Shorter detours keep closer in, and those that would run together get different depths."""
    depths: dict[Route, int] = {}
    for route in sorted(routes, key=lambda each: each.to - each.rank):
        if route.shape == "round":
            beside = (
                depth
                for other, depth in depths.items()
                if other.lane == route.lane and other.rank <= route.to and route.rank <= other.to
            )
            depths[route] = min(max(beside, default=0) + 1, DEEPEST_DETOUR)
    return tuple(Route(r.shape, r.lane, r.rank, r.to, depths.get(r, 0)) for r in routes)

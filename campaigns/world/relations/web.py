"""The web of faces round a page: who is in it, and how it is drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, zip_longest
from math import dist

from django.templatetags.static import static

from campaigns.world.journal.cards import PageCard, page_card
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.relations import layout
from campaigns.world.relations.layout import Figure, Link, Point
from campaigns.world.relations.reading import Tie, ties_at
from rules.art.emblems import EMBLEMS, PLAIN

# More than this, and their labels cannot all be read on a phone.
MOST_LINES = 24

# Each line of a text, with where its middle goes.
Text = tuple[tuple[int, int, str], ...]


@dataclass(frozen=True)
class Node:
    card: PageCard
    x: int
    y: int
    name: Text

    @property
    def emblem(self) -> str:
        """The address of the drawing on a Character's face."""
        key = self.card.face.emblem if self.card.face else PLAIN
        return static(EMBLEMS.get(key, EMBLEMS[PLAIN]).path)


@dataclass(frozen=True)
class Edge:
    sentence: str
    points: str
    label: Text
    # Behind the label: its left, top, width and height.
    box: tuple[int, ...]
    mutual: bool
    secret: bool


@dataclass(frozen=True)
class Web:
    view_box: str
    # The page itself comes first.
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    is_whole: bool


def web_round(names: Names, centre: Subject, own: Sequence[Tie]) -> Web | None:
    """`own` are the centre's relations."""
    neighbours = [each for each in dict.fromkeys(t.other(centre) for t in own) if each != centre]
    if not (ring := neighbours[: layout.IN_A_RING]):
        return None
    onward = [tie for tie in ties_at(names, ring) if centre not in (tie.source, tie.target)]
    places = dict(zip(_linked_together(ring, onward), layout.RINGS[len(ring)], strict=True))
    places = {centre: layout.CENTRE, **places}
    for side in (-1, 1):
        parents = {each: places[each] for each in ring if places[each].y * side > 0}
        places |= _beyond(parents, onward, {*places, *neighbours})
    every = [tie for tie in (*own, *onward) if tie.source != tie.target]
    return _drawn(names, places, every)


def _tied_to(subject: Subject, ties: Sequence[Tie]) -> Iterator[Subject]:
    return (tie.other(subject) for tie in ties if subject in (tie.source, tie.target))


def _linked_together(ring: list[Subject], ties: Sequence[Tie]) -> list[Subject]:
    """Neighbours who are related go side by side, so that their line need not cross the web."""
    ordered, left = ring[:1], ring[1:]
    while left:
        ordered.append(
            next((each for each in _tied_to(ordered[-1], ties) if each in left), left[0])
        )
        left.remove(ordered[-1])
    return ordered


def _beyond(
    parents: dict[Subject, Point], ties: Sequence[Tie], taken: set[Subject]
) -> dict[Subject, Point]:
    """The second step. The parents take turns, so that one with hundreds leaves room for all."""
    turns = zip_longest(
        *([(each, parent) for each in _tied_to(parent, ties)] for parent in parents)
    )
    chosen: dict[Subject, Point] = {}
    for child, parent in filter(None, chain.from_iterable(turns)):
        if child not in taken and len(chosen) < layout.IN_A_ROW:
            chosen.setdefault(child, parents[parent])
    children = sorted(chosen, key=lambda child: chosen[child].x)
    return dict(zip(children, layout.outer_places([chosen[c] for c in children]), strict=True))


def _links(places: dict[Subject, Point], ties: list[Tie]) -> list[tuple[Tie, Link]]:
    """Each face's shortest line inwards comes first, so that none is left adrift or has to bend."""
    number = {subject: at for at, subject in enumerate(places)}

    def reach(tie: Tie) -> tuple[bool, float]:
        is_off_centre = bool(number[tie.source] and number[tie.target])
        return is_off_centre, dist(places[tie.source], places[tie.target])

    links = []
    joined: set[int] = set()
    for tie in sorted((t for t in ties if t.source in places and t.target in places), key=reach):
        start, end = number[tie.source], number[tie.target]
        outer = max(start, end)
        links.append((tie, Link(start, end, layout.lines_of(tie.row.words), outer not in joined)))
        joined.add(outer)
    return sorted(links, key=lambda each: not each[1].needed)[:MOST_LINES]


def _drawn(names: Names, places: dict[Subject, Point], ties: list[Tie]) -> Web:
    figures = {each: Figure(at, layout.lines_of(names.name(each))) for each, at in places.items()}
    links = _links(places, ties)
    routes = _routes(tuple(figures.values()), tuple(link for _, link in links))
    routed = [(*pair, route) for pair, route in zip(links, routes, strict=True) if route]
    return Web(
        view_box=layout.view_box(figures.values(), [route for *_, route in routed]),
        nodes=tuple(_node(names, subject, figure) for subject, figure in figures.items()),
        edges=tuple(_edge(names, *each) for each in routed),
        is_whole=len(routed) == len(ties),
    )


# An open page is projected again at every Event, and its web seldom changes.
_routes = lru_cache(maxsize=256)(layout.routes)


def _node(names: Names, subject: Subject, figure: Figure) -> Node:
    x, y = map(round, figure.at)
    return Node(page_card(names, subject), x, y, _text(figure.name, figure.boxes[1]))


def _edge(names: Names, tie: Tie, link: Link, route: layout.Route) -> Edge:
    left, top, right, bottom = route.label
    return Edge(
        sentence=tie.sentence(names),
        points=" ".join(f"{x:g},{y:g}" for x, y in route.points),
        label=_text(link.label, route.label),
        box=tuple(map(round, (left, top, right - left, bottom - top))),
        mutual=tie.row.mutual,
        secret=tie.row.secret,
    )


def _text(lines: Sequence[str], box: layout.Box) -> Text:
    middle = round((box.left + box.right) / 2)
    return tuple(
        (middle, round(box.top) + layout.LINE * at, line) for at, line in enumerate(lines, 1)
    )

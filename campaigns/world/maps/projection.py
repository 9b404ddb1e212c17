"""A map and its pins, as one reader sees them."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.models import Map, Pin
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.maps import sight

_COMPASS = (
    ("top left", "top", "top right"),
    ("left", "middle", "right"),
    ("bottom left", "bottom", "bottom right"),
)


@dataclass(frozen=True)
class MapLink:
    id: int
    name: str


@dataclass(frozen=True)
class PinView:
    id: int
    name: str
    x: float
    y: float
    is_party: bool
    revealed: bool
    address: str
    # The map of the page that it leads to.
    inner: MapLink | None
    # For a Director: the name that Players would read, if that is another.
    known_as: str

    @property
    def where(self) -> str:
        return _COMPASS[int(self.y // 33.4)][int(self.x // 33.4)]


@dataclass(frozen=True)
class MapHead:
    id: int
    name: str
    picture: str
    width: int
    height: int
    alt: str
    # Its page's, if the viewer may read that.
    address: str
    is_shown: bool
    # Players cannot see it.
    is_secret: bool


@dataclass(frozen=True)
class MapView:
    head: MapHead
    directing: bool
    pins: tuple[PinView, ...]
    # The maps on which its page is pinned.
    above: tuple[MapLink, ...]


def map_head(names: Names, row: Map) -> MapHead:
    state, viewer = names.state, names.viewer
    return MapHead(
        id=row.pk,
        name=sight.map_name(viewer, row),
        picture=row.picture,
        width=row.width,
        height=row.height,
        alt=row.alt,
        address=names.address(row.note) if sight.reads(viewer, row.note) else "",
        is_shown=row == sight.shown_map(state),
        is_secret=not sight.sees_map(state, AUDIENCE, row),
    )


def map_view(names: Names, row: Map, around: list[Pin]) -> MapView:
    """`around` are the pins on the map, and those that lead to it."""
    state, viewer = names.state, names.viewer
    pins = [pin for pin in around if pin.map_id == row.pk and viewer.sees_row(pin)]
    maps = state.among(Map, {pin.note_id for pin in pins if pin.note_id}, by="note_id")
    inner = {each.note_id: each for each in maps if each != row}
    views = (_pin_view(names, pin, inner.get(pin.note_id or 0)) for pin in pins)
    leading_here = (pin for pin in around if pin.map_id != row.pk)
    return MapView(
        head=map_head(names, row),
        directing=viewer.is_director,
        pins=tuple(sorted(views, key=lambda pin: (not pin.is_party, pin.name.casefold()))),
        above=maps_under(names, _whose(names, row), leading_here),
    )


def _whose(names: Names, row: Map) -> Subject | None:
    """Whose map it is, if the viewer may know."""
    return names.one(row.note) if sight.reads(names.viewer, row.note) else None


def maps_under(names: Names, subject: Subject | None, pins: Iterable[Pin]) -> tuple[MapLink, ...]:
    """The maps that these pins are on, where the viewer knows that they lead to the subject."""
    state, viewer = names.state, names.viewer
    seen = filter(viewer.sees_row, pins if subject else ())
    known = (pin for pin in seen if sight.subject_of(state, viewer, pin) == subject)
    maps = state.among(Map, {pin.map_id for pin in known})
    return tuple(_link(viewer, row) for row in maps if sight.sees_map(state, viewer, row))


def _link(viewer: Viewer, row: Map) -> MapLink:
    return MapLink(row.pk, sight.map_name(viewer, row))


def _pin_view(names: Names, pin: Pin, inner: Map | None) -> PinView:
    state, viewer = names.state, names.viewer
    subject, name = sight.subject_of(state, viewer, pin), sight.pin_name(state, viewer, pin)
    public = sight.pin_name(state, AUDIENCE, pin) if viewer.is_director and pin.revealed else name
    leads_in = inner and subject and subject == _whose(names, inner)
    return PinView(
        id=pin.pk,
        name=name,
        x=pin.x,
        y=pin.y,
        is_party=pin.is_party,
        revealed=pin.revealed,
        address=names.address(subject) if subject else "",
        inner=_link(viewer, inner) if inner and leads_in else None,
        known_as="" if public == name else public,
    )

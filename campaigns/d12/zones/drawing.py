"""A map as one viewer sees it. The hidden leave no trace in a Player's."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import mode

from campaigns.d12.zones.board import Board
from campaigns.d12.zones.layout import Route, Spot, lay_out
from campaigns.engine.mobs import MOB, Mob, grouped, names_by_mob
from campaigns.engine.names import brief, stem
from campaigns.engine.projection.cast import MemberView, member_view, own_lead
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import CastMember
from campaigns.models.d12 import Side, Zone
from campaigns.scenes.prep.scenes import roles_in
from characters.in_play.d12.state import sheet_of
from rules.resolvers.wording import listed

# From this many of a kind, a Zone draws them as numbers under one name.
CROWD = 3


@dataclass(frozen=True)
class Counter:
    # On a prepared map, hidden if they are to stay so.
    member: MemberView
    side: str
    # Its label within a crowd, such as "2" for Goblin 2.
    number: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Crowd:
    """NPCs of one kind in a Zone. The Crowd with no name holds everyone who is drawn singly."""

    name: str
    counters: tuple[Counter, ...]
    # The commonest Presence among them, which is shown once for all.
    presence: int | None = None

    @property
    def note(self) -> str:
        return f"Presence {self.presence}"

    @property
    def mob(self) -> Mob[Counter]:
        return Mob(self.name if len(self.counters) >= MOB else "", self.counters)


@dataclass(frozen=True)
class ZoneView:
    id: int
    name: str
    spot: Spot
    # The Zones that it is linked to, in words.
    ways: str
    crowds: tuple[Crowd, ...]
    mine: bool
    notes: tuple[str, ...]
    # The fields of the Move that a tap on it makes, as JSON.
    move: str


@dataclass(frozen=True)
class LinkView:
    route: Route
    mine: bool


@dataclass(frozen=True)
class MapView:
    lanes: int
    ranks: int
    zones: tuple[ZoneView, ...]
    links: tuple[LinkView, ...]
    directing: bool
    # Too many links to draw, so each Zone names its own.
    tangled: bool
    # A prepared map's id, since an NPC may be on several. Otherwise 0.
    prepared: int


Tags = Callable[[CastMember], Iterable[str]]


def map_view(
    board: Board, viewer: Viewer, tags: Tags = lambda member: (), moves: Mapping[Zone, str] = {}
) -> MapView:
    zones, chart = board.zones, board.map
    links = tuple((zones.index(one), zones.index(other)) for one, other in chart.links)
    layout = lay_out(len(zones), links)
    lead = own_lead(board.state, viewer)
    home = board.zone_of(lead) if lead and lead.pk in board.fighters else None
    views = (
        ZoneView(
            id=zone.pk,
            name=zone.name,
            spot=spot,
            ways=_ways(board, zone),
            crowds=_crowds(board, viewer, zone, tags),
            mine=zone == home,
            notes=tuple(_arrivals(board, zone)) if board.prepared else (),
            move=moves.get(zone, ""),
        )
        for zone, spot in zip(zones, layout.spots, strict=True)
    )
    routes = zip(layout.routes, chart.links, strict=True)
    drawn = tuple(LinkView(route, home in ends) for route, ends in routes if not layout.tangled)
    return MapView(
        lanes=layout.lanes,
        ranks=layout.ranks,
        zones=tuple(views),
        links=drawn,
        directing=viewer.is_director,
        tangled=layout.tangled,
        prepared=board.battle.pk if board.prepared else 0,
    )


def _arrivals(board: Board, zone: Zone) -> Iterator[str]:
    if zone == board.entrance:
        yield "Characters arrive here"
    roles = roles_in(board.state, board.battle.prepared_id) if zone == board.far_end else {}
    unplaced = [member for member in roles if member.pk not in board.fighters]

    def manner(member: CastMember) -> str:
        if sheet_of(board.state, member).down:
            return ", Out and staying off the map"
        looking_on = ", looking on" if roles[member].looks_on else ""
        return f"{looking_on}, hidden" if roles[member].lurks else looking_on

    for group in grouped(unplaced, manner):
        names = names_by_mob(each.character.name for each in group)
        yield f"From the Scene's cast{manner(group[0])}: {listed(names)}"


def _ways(board: Board, zone: Zone) -> str:
    near = board.map.neighbours(zone)
    far = [each for each in board.zones if each != zone and each not in near]
    if len(far) + 2 < len(near):
        but = f" but {listed(brief(each.name) for each in far)}" if far else ""
        return f"Linked to every Zone{but}."
    return f"Linked to {listed(brief(each.name) for each in near) if near else 'no other Zone'}."


def _crowds(board: Board, viewer: Viewer, zone: Zone, tags: Tags) -> tuple[Crowd, ...]:
    def counter(member: CastMember, number: str = "") -> Counter:
        view, fighter = member_view(board.state, viewer, member), board.fighter(member)
        unseen = fighter.lurks if board.prepared else member.hidden
        return Counter(replace(view, hidden=unseen), fighter.side, number, tuple(tags(member)))

    seen = sorted(
        filter(viewer.sees, board.members_in(zone)),
        key=lambda member: Side.values.index(board.fighter(member).side),
    )
    singles, crowds = [], []
    for kind in grouped(seen, lambda member: stem(viewer.name_of(member))):
        name = stem(viewer.name_of(kind[0]))
        if len(kind) < CROWD:
            singles += [counter(member) for member in kind]
        else:
            numbers = (viewer.name_of(member).removeprefix(name).strip() or "1" for member in kind)
            usual = mode(sheet_of(board.state, member).presence.value for member in kind)
            crowds.append(Crowd(name, tuple(map(counter, kind, numbers)), usual))
    return (Crowd("", tuple(singles)), *crowds) if singles else tuple(crowds)

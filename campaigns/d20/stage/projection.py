"""A fight as one viewer sees it. Hidden parties and Characters leave no trace in a Player's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from campaigns.engine.mobs import MOB, Mob, grouped, mobs, names_by_mob
from campaigns.engine.names import stem
from campaigns.engine.projection.cast import MemberView, member_view, own_lead
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import remembered
from campaigns.models import CastMember
from campaigns.models.d20 import Party
from characters.in_play.d20.board import Board
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.ground import LENGTHS


@dataclass(frozen=True)
class PartyView:
    id: int
    name: str
    in_action: bool
    hidden: bool
    for_leads: bool
    side: str


@dataclass(frozen=True)
class FighterView:
    member: MemberView
    side: str
    party: str
    party_id: int


@dataclass(frozen=True)
class Cluster:
    fighters: tuple[FighterView, ...]
    # How far it is from the viewer's Lead.
    distance: str
    mine: bool

    @property
    def mobs(self) -> list[Mob[FighterView]]:
        return mobs(self.fighters, lambda fighter: fighter.member.name)


@dataclass(frozen=True)
class Swarm:
    """Those of a mob who are in one party, and in Melee with nobody else."""

    mob: Mob[FighterView]
    clusters: tuple[Cluster, ...]

    @property
    def distances(self) -> str:
        return ", ".join(dict.fromkeys(each.distance for each in self.clusters))


@dataclass(frozen=True)
class Gap:
    one: str
    other: str
    distance: str


@dataclass(frozen=True)
class FightView:
    id: int
    round: int
    turn: int
    parties: tuple[PartyView, ...]
    acting: str
    to_act: tuple[str, ...]
    can_end_turn: bool
    clusters: tuple[Cluster, ...]
    swarms: tuple[Swarm, ...]
    gaps: tuple[Gap, ...]
    lengths: tuple[tuple[str, str], ...] = tuple((far.label, LENGTHS[far]) for far in Distance)


def fight_view(board: Board, viewer: Viewer) -> FightView:
    fight, current = board.fight, board.current
    parties = tuple(p for p in board.parties if viewer.is_director or not board.is_hidden(p))
    seen = [member for member in board.members if viewer.sees(member)]
    to_act = [member for member in seen if board.actions_left(member)]
    mine = [member for member in seen if viewer.plays(member) and board.in_action(member)]
    groups = grouped(seen, lambda member: board.combatants[member.pk].cluster)
    clusters = [_cluster(board, viewer, group, parties) for group in groups]
    swarms = tuple(_swarms(clusters))
    swarming = {id(cluster) for swarm in swarms for cluster in swarm.clusters}
    return FightView(
        id=fight.pk,
        round=fight.round,
        turn=fight.turn,
        parties=tuple(_party(board, viewer, party, parties) for party in parties),
        acting=current.name if current else "",
        to_act=tuple(names_by_mob(map(viewer.name_of, to_act))),
        can_end_turn=viewer.is_director or (bool(mine) and all(map(viewer.plays, to_act))),
        clusters=tuple(each for each in clusters if id(each) not in swarming),
        swarms=swarms,
        gaps=tuple(_gaps(board, viewer, groups)),
    )


@remembered
def _side(board: Board, party: Party, seen: tuple[Party, ...]) -> str:
    """The party's colour. Only parties in sight are counted, so no gap hints at a hidden one."""
    others = [each for each in seen if not any(m.is_lead for m in board.members_of(each))]
    if party not in others:
        return "leads"
    return str(sorted(each.pk for each in others).index(party.pk) % 4)


def _seen_to_act(board: Board, party: Party) -> bool:
    return party == board.current or not board.acts_unseen(party)


def _party(board: Board, viewer: Viewer, party: Party, seen: tuple[Party, ...]) -> PartyView:
    return PartyView(
        id=party.pk,
        name=party.name,
        in_action=party.in_action and (viewer.is_director or _seen_to_act(board, party)),
        hidden=board.is_hidden(party),
        for_leads=party.for_leads or _side(board, party, seen) == "leads",
        side=_side(board, party, seen),
    )


def _cluster(
    board: Board, viewer: Viewer, group: list[CastMember], parties: tuple[Party, ...]
) -> Cluster:
    fighters = []
    for member in group:
        party = board.party_of(member)
        view = member_view(board.state, viewer, member)
        fighters.append(FighterView(view, _side(board, party, parties), party.name, party.pk))
    lead = own_lead(board.state, viewer)
    if lead is None or not board.has(lead):
        return Cluster(tuple(fighters), "", mine=False)
    far = board.ground.between(lead.pk, group[0].pk)
    return Cluster(tuple(fighters), far.label, mine=lead in group)


def _swarms(clusters: list[Cluster]) -> Iterator[Swarm]:
    alike: dict[tuple[int, str], list[Cluster]] = {}
    for cluster in clusters:
        kinds = {(each.party_id, stem(each.member.name)) for each in cluster.fighters}
        if len(kinds) == 1 and not cluster.mine:
            alike.setdefault(kinds.pop(), []).append(cluster)
    for (_, kind), own in alike.items():
        fighters = tuple(fighter for cluster in own for fighter in cluster.fighters)
        if len(fighters) >= MOB:
            yield Swarm(Mob(kind, fighters), tuple(own))


def _gaps(board: Board, viewer: Viewer, groups: list[list[CastMember]]) -> Iterator[Gap]:
    """The Distances beyond Nearby. One who is equally far from many gets one line for them all."""
    ground, name = board.ground, viewer.name_of
    pairs = ((a[0], b[0], ground.between(a[0].pk, b[0].pk)) for a, b in combinations(groups, 2))
    apart = [(a, b, far) for a, b, far in pairs if far > Distance.NEARBY]
    while apart:
        ends = Counter((end, far) for a, b, far in apart for end in (a, b))
        (one, distance), many = ends.most_common(1)[0]
        if many < MOB:
            break
        others = [b if a is one else a for a, b, far in apart if far == distance and one in (a, b)]
        yield Gap(name(one), ", ".join(names_by_mob(map(name, others))), distance.label)
        apart = [(a, b, far) for a, b, far in apart if far != distance or one not in (a, b)]
    yield from (Gap(name(a), name(b), far.label) for a, b, far in apart)

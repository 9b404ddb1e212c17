"""A fight as one viewer sees it. Hidden parties and Characters leave no trace in a Player's."""

from dataclasses import dataclass, replace
from itertools import combinations

from campaigns.d20.stage.board import Board
from campaigns.models import CastMember, Party
from campaigns.projection.cast import MemberView, member_view, own_lead
from campaigns.projection.viewer import Viewer
from campaigns.state import remembered
from rules.resolvers.d20.gear import Distance
from rules.resolvers.d20.ground import LENGTHS


@dataclass(frozen=True)
class PartyView:
    id: int
    name: str
    in_action: bool
    hidden: bool
    members: tuple[MemberView, ...]
    for_leads: bool
    side: str


@dataclass(frozen=True)
class Fighter:
    member: MemberView
    side: str
    party: str


@dataclass(frozen=True)
class Cluster:
    fighters: tuple[Fighter, ...]
    # How far it is from the viewer's Lead.
    distance: str
    mine: bool


@dataclass(frozen=True)
class Gap:
    one: str
    other: str
    distance: str


@dataclass(frozen=True)
class FightView:
    id: int
    name: str
    round: int
    turn: int
    parties: tuple[PartyView, ...]
    acting: str
    to_act: tuple[str, ...]
    can_end_turn: bool
    clusters: tuple[Cluster, ...]
    gaps: tuple[Gap, ...]
    lengths: tuple[tuple[str, str], ...] = tuple((far.label, LENGTHS[far]) for far in Distance)


def fight_view(board: Board, viewer: Viewer) -> FightView:
    fight, current = board.fight, board.current
    parties = tuple(p for p in board.parties if viewer.is_director or not board.is_hidden(p))
    seen = [member for member in board.members if viewer.sees(member)]
    to_act = [member for member in seen if board.actions_left(member)]
    mine = [member for member in seen if viewer.plays(member) and board.in_action(member)]
    groups = _groups(board, seen)
    return FightView(
        id=fight.pk,
        name=fight.name if viewer.is_director else "",
        round=fight.round,
        turn=fight.turn,
        parties=tuple(_party(board, viewer, party, parties) for party in parties),
        acting=current.name if current else "",
        to_act=tuple(map(viewer.name_of, to_act)),
        can_end_turn=viewer.is_director or (bool(mine) and all(map(viewer.plays, to_act))),
        clusters=tuple(_cluster(board, viewer, group, parties) for group in groups),
        gaps=_gaps(board, viewer, groups),
    )


@remembered
def _side(board: Board, party: Party, seen: tuple[Party, ...]) -> str:
    """Names its colour. Counted among the parties seen, so that no gap hints at a hidden one."""
    others = [each for each in seen if not any(m.is_lead for m in board.members_of(each))]
    return (
        str(sorted(each.pk for each in others).index(party.pk) % 4) if party in others else "leads"
    )


def _seen_to_act(board: Board, party: Party) -> bool:
    return party == board.current or not board.acts_unseen(party)


def _party(board: Board, viewer: Viewer, party: Party, seen: tuple[Party, ...]) -> PartyView:
    members = board.members_of(party) if board.prepared else ()
    return PartyView(
        id=party.pk,
        name=party.name,
        in_action=party.in_action and (viewer.is_director or _seen_to_act(board, party)),
        hidden=party.lurks if board.prepared else board.is_hidden(party),
        members=tuple(_waiting(board, viewer, member) for member in members),
        for_leads=party.for_leads or _side(board, party, seen) == "leads",
        side=_side(board, party, seen),
    )


def _waiting(board: Board, viewer: Viewer, member: CastMember) -> MemberView:
    view = member_view(board.state, viewer, member)
    return replace(view, alias=board.combatants[member.pk].enters_as or view.alias)


def _groups(board: Board, members: list[CastMember]) -> list[list[CastMember]]:
    clusters, groups = board.ground.clusters, dict[int, list[CastMember]]()
    for member in members:
        groups.setdefault(clusters[member.pk], []).append(member)
    return list(groups.values())


def _cluster(
    board: Board, viewer: Viewer, group: list[CastMember], parties: tuple[Party, ...]
) -> Cluster:
    fighters = []
    for member in group:
        party = board.party_of(member)
        view = member_view(board.state, viewer, member)
        fighters.append(Fighter(view, _side(board, party, parties), party.name))
    lead = own_lead(board.state, viewer)
    if lead is None or not board.has(lead):
        return Cluster(tuple(fighters), "", mine=False)
    far = board.ground.between(lead.pk, group[0].pk)
    return Cluster(tuple(fighters), far.label, mine=lead in group)


def _gaps(board: Board, viewer: Viewer, groups: list[list[CastMember]]) -> tuple[Gap, ...]:
    ground, name = board.ground, viewer.name_of
    apart = ((a[0], b[0], ground.between(a[0].pk, b[0].pk)) for a, b in combinations(groups, 2))
    return tuple(Gap(name(a), name(b), far.label) for a, b, far in apart if far > Distance.NEARBY)

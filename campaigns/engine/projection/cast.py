"""The cast, as one viewer sees it."""

from collections.abc import Hashable
from dataclasses import dataclass

from campaigns.engine.projection.faces import alias_face
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember
from characters.derived.health import Health
from rules.art.faces import Face


@dataclass(frozen=True)
class MemberView:
    id: int
    name: str
    is_lead: bool
    health: Health
    down: bool
    figures: Hashable
    face: Face
    # The health left, out of 100, as near as the viewer may know it.
    ring: int
    # The name that Players know, and that lines are signed with.
    shown_name: str
    player: str = ""
    borrower: str = ""
    mine: bool = False
    # An NPC whose numbers this viewer may not see.
    closed: bool = False
    alias: str = ""
    # For a Director: the face that Players see while the alias holds.
    alias_face: Face | None = None
    hidden: bool = False
    in_the_wings: bool = False
    building: bool = False
    conditions: tuple[str, ...] = ()
    # An NPC's one line, for a Director. Only the prep fills it in.
    role: str = ""

    @property
    def unhurt(self) -> bool:
        return self.health is Health.UNHURT

    @property
    def perished(self) -> bool:
        return self.health is Health.PERISHED


@dataclass(frozen=True)
class Roster:
    directing: bool
    leads: tuple[MemberView, ...]


@remembered
def member_view(state: TableState, viewer: Viewer, member: CastMember) -> MemberView:
    standing = state.ruleset.standing(state, viewer, member)
    player, borrower = state.seat(member.seat_id), state.seat(member.lent_to_id)
    return MemberView(
        id=member.pk,
        name=viewer.name_of(member),
        is_lead=member.is_lead,
        health=standing.health,
        down=standing.down,
        figures=standing.figures,
        face=viewer.face_of(member, state),
        ring=standing.ring,
        shown_name=member.shown_name,
        player=player.name if player else "",
        borrower=borrower.name if borrower else "",
        mine=viewer.plays(member),
        closed=not viewer.sees_numbers(member),
        alias=member.alias if viewer.is_director else "",
        alias_face=alias_face(state, member) if viewer.is_director and member.alias else None,
        hidden=member.hidden,
        in_the_wings=member.in_the_wings,
        building=member.character.building,
        conditions=standing.conditions,
    )


def visible_member(state: TableState, viewer: Viewer, member_id: int) -> CastMember | None:
    member = state.find(CastMember, member_id)
    return member if member and viewer.sees(member) else None


def readable_member(state: TableState, viewer: Viewer, member_id: int) -> CastMember | None:
    member = visible_member(state, viewer, member_id)
    return member if member and viewer.sees_numbers(member) else None


@remembered
def own_lead(state: TableState, viewer: Viewer) -> CastMember | None:
    """The viewer's Lead, or failing that one that they have borrowed."""
    leads = [lead for lead in state.leads if viewer.plays(lead)]
    return min(leads, key=lambda lead: lead.seat_id != viewer.seat_id, default=None)


def member_views(
    state: TableState, viewer: Viewer, members: list[CastMember]
) -> tuple[MemberView, ...]:
    return tuple(member_view(state, viewer, each) for each in members if viewer.sees(each))

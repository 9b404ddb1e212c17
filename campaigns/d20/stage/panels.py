"""The encounters on the Prep page, each as it would start."""

from dataclasses import dataclass, replace

from campaigns.d20.stage.encounters import encounters
from campaigns.d20.stage.lineup import cast_of_encounter, joiners_of
from campaigns.d20.stage.party_names import name_for
from campaigns.engine.projection.cast import MemberView, member_view
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board


@dataclass(frozen=True)
class WaitingParty:
    """A party of an encounter. With id 0, it is yet to be made from the prepared Scene's cast."""

    id: int
    name: str
    hidden: bool
    members: tuple[MemberView, ...]
    for_leads: bool = False

    @property
    def member_ids(self) -> str:
        return ",".join(str(each.id) for each in self.members)


@dataclass(frozen=True)
class EncounterView:
    id: int
    name: str
    parties: tuple[WaitingParty, ...]
    joining: tuple[WaitingParty, ...]
    # The prepared Scene that it belongs to, if any.
    prepared: int | None
    has_foes: bool


@panel("campaigns/d20/stage/panels/encounters.html", "prep")
def _panel(state: TableState, viewer: Viewer, subject: int) -> tuple[EncounterView, ...]:
    prepared = encounters(state, viewer) if viewer.is_director else ()
    return tuple(_encounter(Board(state, fight), viewer) for fight, _ in prepared)


def _encounter(board: Board, viewer: Viewer) -> EncounterView:
    fight, cast, joiners = board.fight, cast_of_encounter(board), joiners_of(board)

    def entering(members: list[CastMember]) -> tuple[MemberView, ...]:
        views = {each: member_view(board.state, viewer, each) for each in members}
        return tuple(
            replace(view, alias=cast[each].alias or view.alias, hidden=cast[each].lurks)
            for each, view in views.items()
        )

    parties = []
    for party in board.parties:
        more = [member for each in joiners if each.party == party for member in each.members]
        members = entering(board.members_of(party) + more)
        parties.append(WaitingParty(party.pk, party.name, party.lurks, members, party.for_leads))
    joining = (
        WaitingParty(0, name_for(each.members), each.lurks, entering(each.members))
        for each in joiners
        if each.party is None
    )
    return EncounterView(
        fight.pk, fight.name, tuple(parties), tuple(joining), fight.prepared_id, bool(cast)
    )

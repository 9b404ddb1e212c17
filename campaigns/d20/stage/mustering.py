"""Drawing up parties, and naming fights and parties in forms."""

from collections.abc import Iterable, Iterator

from campaigns.d20.stage.party_names import name_for
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Combatant, Fight, Party
from characters.in_play.d20.board import Board

OVER = "That fight is over."
NO_PARTY = "That party is no longer in the fight."


def fights(state: TableState, viewer: Viewer) -> Iterator[tuple[Fight, str]]:
    return ((board.fight, "") for board in Board.all(state))


def fights_and_encounters(state: TableState, viewer: Viewer) -> Iterator[tuple[Fight, str]]:
    return ((fight, fight.name) for fight in state.rows(Fight))


def parties(state: TableState, viewer: Viewer) -> Iterator[tuple[Party, str]]:
    return ((party, party.name) for party in state.rows(Party))


def board_of_party(state: TableState, party: Party) -> Board:
    return Board(state, next(fight for fight in state.rows(Fight) if fight.pk == party.fight_id))


def add_party(
    play: Play, board: Board, members: list[CastMember], name: str = "", *, for_leads: bool = False
) -> Party:
    """With no `name`, it is named after `members`. The caller must still `enlist` them."""
    natural = name_for(members) if members else ""
    party = Party(fight=board.fight, name=name or natural, for_leads=for_leads)
    party.position = max((each.position for each in board.parties), default=0) + 1
    party.unnamed = party.name == natural
    party.seen = not (board.prepared or all(member.hidden for member in members))
    return play.create(party)


def enlist(play: Play, board: Board, party: Party, members: Iterable[CastMember]) -> None:
    """A newcomer starts in a cluster of their own. Changing sides keeps what has been spent."""
    for member in members:
        if board.has(member):
            play.update(board.combatants[member.pk], party=party)
        else:
            play.create(Combatant(party=party, member=member, cluster=board.ground.free_cluster()))

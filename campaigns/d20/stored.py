from collections.abc import Iterator

from campaigns.engine.kinds import Secret, Stored, of_table, through
from campaigns.engine.state import TableState
from campaigns.engine.undo import counts
from campaigns.models.d20 import Combatant, Complication, Fight, Party
from characters.in_play.d20.board import Board, Gaps
from characters.in_play.d20.spending import LastAttack


def _parties_in_sight(state: TableState) -> Iterator[str]:
    for board in Board.all(state):
        yield from (party.name for party in board.parties if not board.is_hidden(party))


KINDS = [
    Stored(
        Fight,
        Secret(reveals_others=["scene_id"]),
        loaded=of_table,
        piecemeal=True,
        holds={"gaps": Gaps},
    ),
    Stored(
        Party,
        Secret(),
        loaded=through("fight__campaign"),
        piecemeal=True,
        carried={"seen": counts.latest},
        names_shown=_parties_in_sight,
    ),
    Stored(
        Combatant,
        Secret(),
        loaded=through("member__campaign"),
        piecemeal=True,
        carried={"actions_used": counts.used, "again": counts.latest},
        holds={"again": LastAttack},
    ),
    Stored(Complication, Secret(), loaded=of_table),
]

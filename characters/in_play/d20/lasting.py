"""How long "until my next turn" is. It is never over before it has had a moment to count."""

from collections.abc import Sequence

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board
from rules.resolvers.effects import EffectRow, Lasts
from rules.resolvers.effects.verbs import d20 as verbs

_ATTACKING = (verbs.RollVerb, verbs.DamageDealt)
_DEFENDING = (verbs.SetDefense, verbs.ShiftDefense, verbs.DamageTaken)


def how_long(
    state: TableState,
    holder: CastMember,
    bearer: CastMember,
    rows: Sequence[EffectRow],
    written: Lasts,
) -> Lasts:
    """What is left On Cue, and bears only on the holder's party's attacks, waits for their turn."""
    board = Board.of(state, holder)
    if written is not Lasts.NEXT_TURN or board is None or board.in_action(holder):
        return written
    kinds = _ATTACKING if board.allied(holder, bearer) else _DEFENDING
    return Lasts.THROUGH if rows and all(isinstance(row.do, kinds) for row in rows) else written

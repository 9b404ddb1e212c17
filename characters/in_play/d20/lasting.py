"""How long "until my next turn" is. An effect never ends before it has had a chance to matter."""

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
    """An effect that only helps the holder's party to attack lasts through their next turn.

    That is only for one applied On Cue, which would otherwise end just as that turn begins.
    """
    board = Board.of(state, holder)
    if written is not Lasts.NEXT_TURN or board is None or board.in_action(holder):
        return written
    kinds = _ATTACKING if board.allied(holder, bearer) else _DEFENDING
    return Lasts.THROUGH if rows and all(isinstance(row.do, kinds) for row in rows) else written

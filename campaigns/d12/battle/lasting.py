"""How long "until my next turn" is. An effect never ends before it has had a chance to matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.d12.battle.actions import Action, has_taken
from campaigns.d12.zones.board import OPPOSED, Board
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember
from campaigns.models.d12 import Side
from characters.derived.conditions import begin_turn, end_turn
from characters.models import ActiveCondition
from rules.resolvers.d12.moments import Occasion, occasion
from rules.resolvers.effects import EffectRow


@dataclass(frozen=True)
class ProlongedRows:
    """Rows that would end unused, and so last through somebody's next turn."""

    rows: tuple[EffectRow, ...]
    through: CastMember


def late_rows(
    board: Board, holder: CastMember, bearer: CastMember, rows: Sequence[EffectRow]
) -> ProlongedRows | None:
    """Which of these rows would end unused if they lasted only until the holder's next turn."""
    late = [row for row in rows if _is_missed(board, holder, bearer, occasion(row))]
    if len(late) < len(rows):
        # Until then the whole condition applies too, so a Presence row would count twice.
        late = [row for row in late if occasion(row) is not Occasion.PRESENCE]
    if not late:
        return None
    theirs = any(occasion(row) is not Occasion.ATTACKED for row in late)
    return ProlongedRows(tuple(late), bearer if theirs else holder)


def _is_missed(board: Board, holder: CastMember, bearer: CastMember, needed: Occasion) -> bool:
    """Whether the `needed` occasion will not come again before the holder's next turn."""
    side, acting = board.fighter(holder).side, board.battle.acting
    own_turn, opposed = side == acting, board.fighter(bearer).side != side
    if needed is Occasion.ATTACKED:
        ready = (not has_taken(board, each, Action.ATTACK) for each in board.standing(side))
        return opposed and not (own_turn and any(ready))
    if own_turn and (opposed or needed is Occasion.PRESENCE):
        return False  # The other side's whole turn lies between.
    if needed is Occasion.CHANCE and not bearer.is_lead:
        return False  # An NPC never rolls Chance.
    if needed is Occasion.TURN_START or board.fighter(bearer).side != acting:
        return True
    return has_taken(board, bearer, Action.CHANCE if needed is Occasion.CHANCE else Action.ATTACK)


def end_what_lasted_a_turn(play: Play, board: Board, side: Side) -> None:
    """Called as a side's turn begins. What a bystander caused ends on either side's turn."""
    fighting = {member.character_id for member in board.members}
    waiting = {member.character_id for member in board.on_side(OPPOSED[side])}
    borne = [each for each in play.state.rows(ActiveCondition) if each.character_id in fighting]
    end_turn(play, borne)
    begin_turn(play, [each for each in borne if each.caused_by_id not in waiting])

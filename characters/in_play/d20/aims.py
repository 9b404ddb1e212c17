"""Whom an effect row's `to` means, at the moment that it fires."""

from collections.abc import Callable
from dataclasses import dataclass, field

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.in_play.d20.board import Board, allies_of, is_out
from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects import Fired, Source, To


@dataclass(frozen=True)
class Aims:
    """The people and circumstances of the moment that set a row off."""

    targets: tuple[CastMember, ...] = ()
    attacker: CastMember | None = None
    ally: CastMember | None = None
    companions: tuple[CastMember, ...] = ()
    # The row fired in reaction to something, so whatever it causes opens no Cue window.
    reacting: bool = False
    # Adds a Source to someone for the attack under way, if there is one.
    guard: Callable[[CastMember, Source], None] | None = None
    # What was typed in a box for real dice, if the person was shown one.
    dice: list[tuple[int, ...]] = field(default_factory=list)
    # An attack that follows shows its card before it rolls.
    aim_first: bool = False
    # Those already felled by this hit, so that it brings each at most one Fate roll.
    felled: set[CastMember] = field(default_factory=set)

    def take_dice(self) -> tuple[tuple[int, ...], bool]:
        """The typed dice, for the first attack to ask, and whether there was a box at all."""
        return (self.dice.pop(), True) if self.dice else ((), False)


def whom(
    state: TableState, holder: CastMember, fired: Fired, aims: Aims
) -> list[CastMember] | None:
    """The targets, or None if the Director must choose, as no Distances or sides are kept."""
    named = {
        To.SELF: (holder,),
        To.THIS_ITEM: (holder,),
        To.TARGETS: aims.targets,
        To.ATTACKER: (aims.attacker,),
        To.ALLY: (aims.ally,),
        To.COMPANIONS: aims.companions,
    }
    if fired.to in named:
        return [each for each in named[fired.to] if each and each.in_play]
    if board := Board.of(state, holder):
        return _in_area(board, holder, fired)
    if fired.to is To.ALLIES and holder.is_lead and fired.within != Distance.MELEE:
        return allies_of(state, holder)
    return None


def _in_area(board: Board, holder: CastMember, fired: Fired) -> list[CastMember]:
    ground, reach = board.ground, fired.within or Distance.MELEE
    return [
        member
        for member in board.members
        if member != holder
        and not is_out(board.state, member)
        and ground.between(holder.pk, member.pk) <= reach
        and (fired.to is To.EVERYONE or board.allied(holder, member) == (fired.to is To.ALLIES))
    ]

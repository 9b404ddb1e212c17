"""Fate rolls: one d20, and no Talent."""

from dataclasses import dataclass
from fractions import Fraction

from rules.resolvers.d20.modifiers import Dial, Modifier, total
from rules.resolvers.d20.terms import SIDES, Outcome, Result, clamp
from rules.resolvers.dice import check_faces

FATE_TARGET = 11


@dataclass(frozen=True)
class Fate:
    """11 or more, unless the Director or an effect sets another number."""

    target: int = FATE_TARGET
    modifiers: tuple[Modifier, ...] = ()

    @property
    def minimum(self) -> int:
        return clamp(self.target + total(self.modifiers, Dial.FATE_TARGET), 1, SIDES)

    @property
    def odds(self) -> Fraction:
        return Fraction(SIDES + 1 - self.minimum, SIDES)

    def reasons(self) -> tuple[str, ...]:
        return tuple(each.reason for each in self.modifiers if each.dial == Dial.FATE_TARGET)

    def resolve(self, die: int) -> Result:
        check_faces([die], count=1, sides=SIDES)
        outcome = Outcome.SUCCESS if die >= self.minimum else Outcome.MISHAP
        return Result((die,), self.minimum, outcome, reasons=self.reasons())


def perishes(die: int, baggage: int) -> bool:
    """A Dropped Lead perishes on a die strictly below their Baggage; 11 plays no part."""
    check_faces([die], count=1, sides=SIDES)
    return die < baggage


def perishing_odds(baggage: int) -> Fraction:
    return Fraction(clamp(baggage - 1, 0, SIDES), SIDES)

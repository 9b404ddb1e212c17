"""Labelled adjustments to a roll, so that every result can name its sources."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rules.resolvers.d20.terms import Prowess, clamp
from rules.resolvers.wording import counted, signed
from rules.typed_json import Number

MOST_DICE = 5


class Dial(StrEnum):
    """The part of a roll that a modifier turns."""

    SET_PROWESS = "set_prowess"
    PROWESS = "prowess"
    DICE = "dice"
    CHALLENGE = "challenge"
    RANK_DROPS = "rank_drops"
    COMPLICATIONS = "complications"
    FATE_TARGET = "fate_target"


class Modifier(NamedTuple):
    """A tuple, because cards store it as a list."""

    source: str
    dial: Dial
    amount: Number

    @property
    def reason(self) -> str:
        return f"{self.source}: {self._change()}."

    def _change(self) -> str:
        amount = self.amount
        match self.dial:
            case Dial.SET_PROWESS:
                return f"Prowess {Prowess(amount).label}"
            case Dial.PROWESS:
                return f"Prowess {signed(amount)}"
            case Dial.DICE:
                return f"{signed(amount)} {'die' if abs(amount) == 1 else 'dice'}"
            case Dial.CHALLENGE:
                return f"Challenge {signed(amount)}"
            case Dial.RANK_DROPS:
                return f"drops {counted(amount, 'rank')}"
            case Dial.COMPLICATIONS:
                verb = "adds" if amount > 0 else "cancels"
                return f"{verb} {counted(abs(amount), 'Complication')}"
            case Dial.FATE_TARGET:
                return f"Fate target {signed(amount)}"


def total(modifiers: Iterable[Modifier], dial: Dial) -> int:
    return sum(modifier.amount for modifier in modifiers if modifier.dial == dial)


def modified_prowess(base: Prowess, modifiers: tuple[Modifier, ...]) -> Prowess:
    """Base, then the best "set", then shifts, then the clamp."""
    sets = [modifier.amount for modifier in modifiers if modifier.dial == Dial.SET_PROWESS]
    shifted = max(sets, default=base) + total(modifiers, Dial.PROWESS)
    return Prowess(clamp(shifted, Prowess.NOVICE, Prowess.MASTER))


def pool_size(base: Prowess, modifiers: tuple[Modifier, ...]) -> int:
    """Extra dice are not Prowess, and the pool stays within 1–5 (our ruling)."""
    return clamp(modified_prowess(base, modifiers) + total(modifiers, Dial.DICE), 1, MOST_DICE)

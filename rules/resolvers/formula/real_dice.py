"""Working a formula out from the faces of real dice."""

from collections.abc import Sequence
from itertools import groupby

from rules.resolvers.dice import DiceError
from rules.resolvers.formula.terms import D66, Formula, Rolled
from rules.resolvers.wording import counted, listed

# The highest face of these is marked 0 or 00.
_MARKED_ZERO = (10, 100)


def roll_real(formula: Formula, faces: Sequence[int]) -> Rolled:
    """The faces go in the formula's order. Any that are missing or left over are refused."""
    asked: list[int] = []

    def face(sides: int) -> int:
        asked.append(sides)
        if len(asked) > len(faces):
            return 1  # Never explodes, so the rest of the formula can be counted.
        shown = faces[len(asked) - 1]
        if shown == 0 and sides in _MARKED_ZERO:
            return sides
        if not 1 <= shown <= sides:
            fault = f"Die {len(asked)} is a d{sides}, which shows 1 to {sides}, not {shown}."
            raise DiceError(fault + _about_d66(formula))
        return shown

    rolled = formula.roll(face)
    if len(asked) != len(faces):
        kinds = listed(f"{len(list(same))}d{sides}" for sides, same in groupby(asked))
        fault = f"{formula.text} takes {counted(len(asked), 'die', 'dice')} ({kinds})"
        fault += f", not {len(faces)}."
        if explosions := sum(len(hand.exploded) for hand in rolled.hands):
            fault += f" That counts one more for each that exploded, and {explosions} did."
        raise DiceError(fault + _about_d66(formula))
    return rolled


def _about_d66(formula: Formula) -> str:
    has_one = any(dice.sides == D66 for dice in formula.dice)
    return " Type a d66 as two dice, the tens first: 3 5." if has_one else ""

"""Dice formulas, such as `4d6kh3 + 2 strength`. docs/dice.md has the grammar."""

from rules.resolvers.formula.finding import formulas_in
from rules.resolvers.formula.reading import parse
from rules.resolvers.formula.terms import Face, Formula, FormulaError, Hand, Rolled

__all__ = ["Face", "Formula", "FormulaError", "Hand", "Rolled", "formulas_in", "parse", "roll"]


def roll(text: str, face: Face) -> Rolled:
    """Call `face(sides)` for each die, left to right. Bad text is refused before any is rolled."""
    return parse(text).roll(face)

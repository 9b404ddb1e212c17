"""Finding the formulas in running text, such as “the chest holds 2d6 × 10 coins”."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.resolvers.formula.keyboards import plain
from rules.resolvers.formula.reading import parse
from rules.resolvers.formula.terms import Formula, FormulaError

# Among words, dice have no spaces inside them: "room 2 d6 rats" has one die.
_DICE = r"\d*d(?:\d+|%)!?(?:(?:kh|kl|dh|dl)\d*!?)?"
_SIGN = " ?[-+*x] ?"


def _chain(term: str) -> str:
    return rf"{term}(?:{_SIGN}{term})*"


def _term(depth: int) -> str:
    bracketed = rf"|\( ?{_chain(_term(depth - 1))} ?\)" if depth else ""
    return rf"(?:{_DICE}|\d++(?![.,]\d){bracketed})"


# A number and a spaced dash are a list's numbering, as in "3 - 1d6 goblins".
_FORMULA = re.compile(rf"(?<![a-z\d_])(?<!\d[.,])(?!\d+ - ){_chain(_term(3))}(?![a-z\d_])")
_ANY_DIE = re.compile(r"d[\d%]")
_SENTENCE_ENDS = re.compile(r"[\"'”’)!?]|\s*$|\s+[A-Z]")


def formulas_in(text: str) -> Iterator[tuple[int, int, Formula]]:
    """Each formula that has a die, with where it starts and ends. It never has a label."""
    cleaned = plain(text)
    if not _ANY_DIE.search(cleaned):
        return
    for found in _FORMULA.finditer(cleaned):
        start, end = found.span()
        if re.fullmatch(r"\([^()]*\)", found[0]):
            start, end = start + 1, end - 1
        elif found[0].endswith("!") and start and _SENTENCE_ENDS.match(text, end):
            end -= 1  # "Take 2d6!" exclaims.
        if _ANY_DIE.search(found[0]):
            with suppress(FormulaError):
                yield start, end, parse(text[start:end])

"""The die that a heading names, and the numbers that it can give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules import limits
from rules.resolvers.formula import formulas_in
from rules.resolvers.formula.keyboards import plain
from rules.resolvers.formula.terms import D66

_LONGEST_HEADING = 300
# Listing a formula's totals takes work for each of its terms.
_LONGEST_FORMULA = 16
_SPACED = re.compile(r"\b(?:(\d+) d|(\d*)d) (?=\d|%)")
# In "d20 - 10 tavern names" the dash takes nothing away.
_DASH_BEFORE_WORDS = re.compile(r" - (?=\d+ [a-z])")


@dataclass(frozen=True)
class Die:
    formula: str
    # From the lowest up.
    outcomes: Sequence[int]

    @property
    def zero(self) -> int:
        """What the face marked 0 or 00 counts as."""
        return self.outcomes[-1] if self.formula in ("d10", "d%", "d100", "d1000") else 0


def die_for(count: int, first: int) -> Die:
    """A face for each of `count` items, numbered from `first`."""
    # A d66 is read as tens and units, and so has only 36 faces.
    formula = f"d11×6-d6{first:+}" if count == D66 else f"d{count}{first - 1:+}"
    return Die(formula.removesuffix("+0"), range(first, first + count))


def die_in(heading: str) -> Die | None:
    """The first die that the words name: `Roll (1D8)`, `d%`, `2d6`, `d12 + d8`."""
    words = _SPACED.sub(r"\1\2d", plain(heading[-_LONGEST_HEADING:]))
    words = _DASH_BEFORE_WORDS.sub(": ", re.sub(r"d(000?)\b", r"d1\1", words))
    return _first_die(words)


@lru_cache(maxsize=256)
def _first_die(words: str) -> Die | None:
    for _, _, formula in formulas_in(words):
        fits = 0 < formula.highest - formula.lowest < limits.TABLE_OUTCOMES
        if fits and len(formula.text) <= _LONGEST_FORMULA and (totals := formula.totals()):
            return Die(re.sub(r"\b1d", "d", formula.text), tuple(sorted(totals)))
    return None

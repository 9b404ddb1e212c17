"""The die that a heading names, and the numbers that it can give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules import limits
from rules.resolvers.formula import formulas_in
from rules.resolvers.formula.keyboards import plain

_LONGEST_HEADING = 300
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
    return Die(f"d{count}{first - 1:+}".removesuffix("+0"), range(first, first + count))


def die_in(heading: str) -> Die | None:
    """The first die that the words name: `Roll (1D8)`, `d%`, `2d6`, `d12 + d8`."""
    words = _SPACED.sub(r"\1\2d", plain(heading[-_LONGEST_HEADING:]))
    words = _DASH_BEFORE_WORDS.sub(": ", re.sub(r"d(000?)\b", r"d1\1", words))
    return _first_die(words)


@lru_cache(maxsize=256)
def _first_die(words: str) -> Die | None:
    for _, _, formula in formulas_in(words):
        if 0 < formula.highest - formula.lowest < limits.TABLE_OUTCOMES and (
            totals := formula.totals()
        ):
            return Die(re.sub(r"\b1d", "d", formula.text), tuple(sorted(totals)))
    return None

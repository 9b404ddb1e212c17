"""What two sequences have in common, in bounded time. difflib alone takes minutes on long ones."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import pairwise, takewhile
from operator import eq
from typing import Any

# A stretch with more pairs of old and new items than this is first cut at its landmarks.
_FEW_PAIRS = 250_000
# The comparisons that one Matcher may make. What is then left counts as rewritten.
_STEPS = 1_500_000


class Matcher:
    def __init__(self, is_junk: Callable[[str], bool] | None = None) -> None:
        self.is_junk, self.steps = is_junk, _STEPS

    def runs(self, old: Sequence[str], new: Sequence[str]) -> Iterator[Match]:
        """The runs of items that were kept, in order. The last ends both, and may be empty."""
        if len(old) * len(new) <= _FEW_PAIRS:
            yield from self._compared(old, new)
        else:
            marks = [(-1, -1), *_landmarks(old, new), (len(old), len(new))]
            for (a, b), (a_end, b_end) in pairwise(marks):
                for run in self._between(old[a + 1 : a_end], new[b + 1 : b_end]):
                    yield Match(a + 1 + run.a, b + 1 + run.b, run.size)
                if a_end < len(old):
                    yield Match(a_end, b_end, 1)
        yield Match(len(old), len(new), 0)

    def _between(self, old: Sequence[str], new: Sequence[str]) -> Iterator[Match]:
        head = alike_at_first(old, new)
        tail = alike_at_first(old[head:][::-1], new[head:][::-1])
        middle = self._compared(old[head : len(old) - tail], new[head : len(new) - tail])
        runs = [Match(0, 0, head), *(Match(head + a, head + b, size) for a, b, size in middle)]
        runs.append(Match(len(old) - tail, len(new) - tail, tail))
        return (run for run in runs if run.size)

    def _compared(self, old: Sequence[str], new: Sequence[str]) -> list[Match]:
        if not (old and new) or self.steps <= 0:
            return []
        return _Counted(self, old, new).get_matching_blocks()[:-1]


class _Counted(SequenceMatcher[str]):
    """Takes each search's steps from its Matcher, and finds nothing once they are spent."""

    b2j: dict[str, list[int]]

    def __init__(self, matcher: Matcher, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(matcher.is_junk, old, new)
        self._matcher, self._old = matcher, old

    def find_longest_match(
        self, alo: int = 0, ahi: Any = None, blo: int = 0, bhi: Any = None
    ) -> Match:
        if self._matcher.steps > 0:
            self._matcher.steps -= sum(3 + len(self.b2j.get(a, ())) for a in self._old[alo:ahi])
        if self._matcher.steps <= 0:
            return Match(alo, blo, 0)
        return super().find_longest_match(alo, ahi, blo, bhi)


def alike_at_first(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def _landmarks(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest series, in the same order in both, of items that each holds only once."""
    in_old, in_new = Counter(old), Counter(new)
    places = {item: at for at, item in enumerate(new) if in_old[item] == in_new[item] == 1}
    # For each length, the series that ends earliest: that end, and a chain back through it.
    ends: list[int] = []
    chains: list[Any] = [None]
    for a, item in enumerate(old):
        if (b := places.get(item)) is not None:
            length = bisect_left(ends, b)
            ends[length : length + 1] = [b]
            chains[length + 1 : length + 2] = [((a, b), chains[length])]
    series, chain = [], chains[-1]
    while chain:
        mark, chain = chain
        series.append(mark)
    return series[::-1]

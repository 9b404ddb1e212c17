"""What is wrong with a table, in words for its author."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rules.resolvers.wording import listed
from rules.roll_tables.table import RollTable, Row

_MOST_NAMED = 8


def faults_of(table: RollTable) -> list[str]:
    outcomes = table.die.outcomes
    rows_with: Counter[int] = Counter()
    never, unread = [], []
    for row in table.rows:
        rows_with.update(numbers := _numbers_of(row, outcomes))
        if not row.spans:
            unread.append(f"“{row.typed[:30]}”")
        elif not numbers:
            never.append(row.typed[:30])
    found = {
        "No row has {}.": _runs(outcomes, {each for each in outcomes if not rows_with[each]}),
        "More than one row has {}.": _runs(outcomes, {n for n in rows_with if rows_with[n] > 1}),
        f"A roll of {table.die.formula} never gives {{}}.": never,
        "{} cannot be read as a number or a range.": unread,
    }
    return [sentence.format(_some(names)) for sentence, names in found.items() if names]


def _numbers_of(row: Row, outcomes: Sequence[int]) -> set[int]:
    slices = (outcomes[bisect_left(outcomes, a) : bisect_right(outcomes, b)] for a, b in row.spans)
    return set().union(*slices)


def _runs(outcomes: Sequence[int], numbers: set[int]) -> list[str]:
    runs = (list(run) for among, run in groupby(outcomes, numbers.__contains__) if among)
    return [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names)

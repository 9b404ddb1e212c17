"""What is wrong with a table, in words for its author."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from rules.resolvers.wording import listed
from rules.roll_tables.table import RollTable, Row

_MOST_NAMED = 8
# Places among a die's outcomes: the first, and the one after the last.
Run = tuple[int, int]


def faults_of(table: RollTable) -> list[str]:
    outcomes = table.die.outcomes
    held = [_runs_of(row, outcomes) for row in table.rows]
    gaps, overlaps, reached = [], [], 0
    for start, end in sorted(run for runs in held for run in runs):
        gaps.append((reached, start))
        overlaps.append((start, min(end, reached)))
        reached = max(reached, end)
    gaps.append((reached, len(outcomes)))
    idle = [row for row, runs in zip(table.rows, held, strict=True) if not runs]
    found = {
        "No row has {}.": _named(gaps, outcomes),
        "More than one row has {}.": _named(overlaps, outcomes),
        f"A roll of {table.die.formula} never gives {{}}.": [e.typed[:30] for e in idle if e.spans],
        "{} cannot be read as a number or a range.": [
            f"“{row.typed[:30]}”" for row in idle if not row.spans
        ],
    }
    return [sentence.format(_some(names)) for sentence, names in found.items() if names]


def _runs_of(row: Row, outcomes: Sequence[int]) -> list[Run]:
    return _joined([(bisect_left(outcomes, a), bisect_right(outcomes, b)) for a, b in row.spans])


def _joined(runs: list[Run]) -> list[Run]:
    """In order, with none that is empty and no two that touch."""
    joined: list[Run] = []
    for start, end in sorted(run for run in runs if run[0] < run[1]):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _named(runs: list[Run], outcomes: Sequence[int]) -> list[str]:
    ends = ((outcomes[start], outcomes[end - 1]) for start, end in _joined(runs))
    return [str(low) if low == high else f"{low}–{high}" for low, high in ends]


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names)

"""Reading a numbered list."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules import limits
from rules.roll_tables.die import Die, die_for
from rules.roll_tables.table import RollTable, Row


def table_of(
    items: Sequence[Row], title: str, headed: Die | None, mentioned: Die | None
) -> RollTable | None:
    """`headed` is the die of the heading above. One `mentioned` in a sentence may be for something
    else, such as damage, so it counts only if it fits."""
    typed = [int(item.typed) for item in items]
    if mentioned and _fits(mentioned, _numbers(typed, mentioned)):
        headed = mentioned
    if headed is None and not 1 < len(items) <= limits.TABLE_OUTCOMES:
        return None
    die, numbers = headed or die_for(len(items), typed[0]), _numbers(typed, headed)
    counts_as = {} if die.zero in numbers else {0: die.zero}
    rows = tuple(
        replace(item, typed=str(number), spans=((counts_as.get(number, number),) * 2,))
        for item, number in zip(items, numbers, strict=True)
    )
    return RollTable(title, die, rows, names_its_die=headed is not None)


def _numbers(typed: list[int], die: Die | None) -> list[int]:
    """Markdown counts on from the first number. Under a die, numbers that rise are kept as typed.

    With an item for each outcome, `1. 1. 1.` follows the die, and so does any list under a d66.
    """
    counted = list(range(typed[0], typed[0] + len(typed)))
    if die is None:
        return counted
    if len(typed) == len(die.outcomes) and (len(set(typed)) == 1 or die.formula == "d66"):
        return list(die.outcomes)
    return typed if all(a < b for a, b in pairwise(typed)) else counted


def _fits(die: Die, numbers: list[int]) -> bool:
    both = {number or die.zero for number in numbers}.intersection(die.outcomes)
    return 3 * len(both) >= 2 * max(len(numbers), len(die.outcomes))

"""Reading a Markdown table: which columns hold ranges, and which hold their results."""

import re
from collections.abc import Sequence
from dataclasses import replace

from markdown_it.token import Token

from rules import limits
from rules.roll_tables.die import Die, die_in
from rules.roll_tables.ranges import spans_of, tidied
from rules.roll_tables.table import Part, RollTable, Row
from rules.roll_tables.tokens import words_of

Cell = Sequence[Token]
Grid = Sequence[Sequence[Cell]]

_BARE_DIE = re.compile(r"\d*d[\d%]+")
# Obsidian names a table on the line under it, which Markdown takes for one more row.
_BLOCK_ID = re.compile(r"\^[\w-]+")


def tables_of(grid: Grid, title: str, die_above: Die | None) -> list[RollTable]:
    """One for each column of ranges, except that halves set side by side are joined."""
    if len(grid[0]) > limits.TABLE_COLUMNS:
        return []
    if len(grid) > 1 and not any(map(words_of, grid[0])):
        grid = grid[1:]
    heads = [words_of(cell) for cell in grid[0]]
    # A table copied from a book repeats its heading on each page.
    body = [cells for cells in grid[1:] if [*map(words_of, cells)] != heads]
    if body and _BLOCK_ID.fullmatch("".join(map(words_of, body[-1]))):
        del body[-1]
    dice = _columns_of_ranges(heads, body, die_above)
    if not dice:
        return _unnumbered(grid[0], body, title)
    tables: list[RollTable] = []
    for column, die in dice.items():
        results = _results_of(column, list(dice), len(heads))
        rows = _rows(grid[0], body, die, column, results)
        if tables and _continues(tables[-1], die, rows):
            tables[-1] = replace(tables[-1], rows=tables[-1].rows + rows)
        elif results and rows:
            shares_results = column - 1 in dice or column + 1 in dice
            name = heads[column if shares_results else results[0]]
            tables.append(RollTable(name, die, rows, names_its_die=True))
    return [replace(tables[0], title=title)] if len(tables) == 1 else tables


def _columns_of_ranges(heads: list[str], body: Grid, die_above: Die | None) -> dict[int, Die]:
    columns = [[words_of(cells[at]) for cells in body] for at in range(len(heads))]
    named = {at: die for at, head in enumerate(heads) if (die := die_in(head))}
    if dice := {at: die for at, die in named.items() if _holds_ranges(columns[at], heads[at])}:
        return dice
    # The first column is headed "Roll" or "#", and the die is named beside or above it.
    die = next(iter(named.values()), die_above)
    if not (die and _holds_ranges(columns[0], heads[0])):
        return {}
    return {at: die for at, head in enumerate(heads) if at == 0 or (head and head == heads[0])}


def _holds_ranges(cells: list[str], head: str) -> bool:
    """Under a bare die any numbers count, so that those which a spreadsheet spoilt are named."""
    typed = [each for each in cells if tidied(each).strip("-")]
    if _BARE_DIE.fullmatch(tidied(head)) and typed and all(each[0].isdigit() for each in typed):
        return True
    return 2 * sum(bool(spans_of(each, zero=1000)) for each in typed) >= max(1, len(typed))


def _results_of(column: int, ranges: list[int], width: int) -> list[int]:
    """The columns up to the next one of ranges. Neighbouring ranges share their results."""
    if column == ranges[0] and ranges[-1] - column == len(ranges) - 1:
        return [at for at in range(width) if at not in ranges]
    if column - 1 in ranges and ranges[-1] - ranges[0] == len(ranges) - 1:
        return _results_of(ranges[0], ranges, width)
    onwards = range(column - 1, -1, -1) if ranges[-1] == width - 1 else range(column + 1, width)
    results: list[int] = []
    for at in onwards:
        if at not in ranges:
            results.append(at)
        elif results:
            break
    return sorted(results)


def _parts(
    heads: Sequence[Cell], cells: Sequence[Cell], columns: Sequence[int]
) -> tuple[Part, ...]:
    filled = (at for at in columns if cells[at])
    return tuple(Part(cells[at], heads[at] if len(columns) > 1 else ()) for at in filled)


def _rows(
    heads: Sequence[Cell], body: Grid, die: Die, column: int, results: list[int]
) -> tuple[Row, ...]:
    ranges = [words_of(cells[column]) for cells in body]
    # Beside a row for 10, a row for 0 is one for a roll with a penalty.
    zero = 0 if any(die.zero in span for each in ranges for span in spans_of(each)) else die.zero
    rows: list[Row] = []
    for typed, cells in zip(ranges, body, strict=True):
        parts = _parts(heads, cells, results)
        if tidied(typed).strip("-"):
            rows.append(Row(typed, spans_of(typed, zero) or spans_of(typed, die.zero), parts))
        elif rows and not typed:
            # A merged cell of a spreadsheet, or a line that wrapped in a book.
            rows[-1] = replace(rows[-1], parts=rows[-1].parts + parts)
    return tuple(rows)


def _continues(table: RollTable, die: Die, rows: tuple[Row, ...]) -> bool:
    """Whether these rows begin after that table's first one, as a second half does."""
    before, after = ([row.spans[-1] for row in each if row.spans] for each in (table.rows, rows))
    return die == table.die and bool(before and after) and after[0][0] > before[0][1]


def _unnumbered(heads: Sequence[Cell], body: Grid, title: str) -> list[RollTable]:
    """A table without numbers counts only if it has a row for each outcome of its die."""
    die = die_in(" | ".join(map(words_of, heads)))
    if die is None or len(body) != len(die.outcomes):
        return []
    filled = [at for at in range(len(heads)) if any(words_of(cells[at]) for cells in body)]
    rows = tuple(
        Row(str(number), ((number, number),), _parts(heads, cells, filled))
        for number, cells in zip(die.outcomes, body, strict=True)
    )
    return [RollTable(title, die, rows, names_its_die=True)]

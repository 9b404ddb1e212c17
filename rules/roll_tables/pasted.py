"""Reading a table that is only lines, as it comes when pasted from a book or a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from markdown_it.token import Token

from rules import limits
from rules.roll_tables import columns
from rules.roll_tables.die import Die
from rules.roll_tables.table import RollTable
from rules.roll_tables.tokens import parted

Line = Sequence[Token]

_RANGE = re.compile(
    r"(\d{1,4}(?:(?: ?[-‐-―−] ?| to |, ?)\d{1,4})*+(?:\+| or (?:less|more))?)"
    r"(?:[.:)]?\s+(?:[-–—:] )?|[.:)]?$)"
)
_BAR = re.compile(r"(?:(?<! ) ++)?\| *")


def lines_of(inline: Iterable[Token]) -> Iterator[Line]:
    line: list[Token] = []
    depth = 0
    for token in inline:
        depth += token.nesting
        if token.type.endswith("break") and not depth:
            yield line
            line = []
        else:
            line.append(token)
    yield line


def tables_of(lines: Sequence[Line], title: str, die_above: Die | None) -> list[RollTable]:
    """Lines may begin with numbers by chance, so they must hold half of their die's outcomes."""
    rows = [_cells(line) for line in lines]
    if sum(bool(cells[0]) for cells in rows) < 2 or not any(cells[0] for cells in rows[:2]):
        return []
    if rows[0][0]:
        rows.insert(0, [[_text("#")]])
    elif rows[0][2:]:
        del rows[0][0]
    width = max(map(len, rows))
    if width > limits.TABLE_COLUMNS:
        return []
    grid = [cells + [[]] * (width - len(cells)) for cells in rows]
    return list(filter(_is_half_full, columns.tables_of(grid, title, die_above)))


def _cells(line: Line) -> list[list[Token]]:
    """The range, which may be missing, and then what stands between tabs or bars."""
    tokens = [each for each in _bars_as_tabs(line) if each.content or each.type != "text"]
    at = int(bool(tokens) and tokens[0].type in ("strong_open", "em_open"))
    cells: list[list[Token]] = [[], []]
    if tokens[at:] and tokens[at].type == "text" and (found := _RANGE.match(tokens[at].content)):
        cells[0] = [_text(found[1])]
        tokens[at] = _text(tokens[at].content[found.end() :])
        if at and not tokens[at].content and tokens[2].nesting < 0:
            del tokens[:3]
    # A tab inside a secret parts nothing, or its second half would be in the open.
    in_the_open = set(map(id, parted(tokens)[0]))
    for token in tokens:
        if token.type == "text" and id(token) in in_the_open:
            first, *others = token.content.split("\t")
            cells[-1].append(_text(first))
            cells += [[_text(each)] for each in others]
        else:
            cells[-1].append(token)
    return cells


def _bars_as_tabs(line: Line) -> Iterator[Token]:
    """For a table that was typed with bars, but without the row of dashes that Markdown needs."""
    for at, token in enumerate(line):
        if token.type == "text" and "|" in token.content:
            words = "\t".join(_BAR.split(token.content))
            words = words.removeprefix("\t") if at == 0 else words
            yield _text(words.removesuffix("\t") if at == len(line) - 1 else words)
        else:
            yield token


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)


def _is_half_full(table: RollTable) -> bool:
    lowest, highest = table.die.outcomes[0], table.die.outcomes[-1]
    spans = (span for row in table.rows for span in row.spans)
    held = sum(max(0, min(high, highest) - max(low, lowest) + 1) for low, high in spans)
    return 2 * held >= len(table.die.outcomes)

"""CSV, with whatever separator the spreadsheet's locale chose."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules import limits
from rules.files.documents import FileError
from rules.files.spreadsheets.grid import (
    TITLE_ROWS,
    Grid,
    GridLine,
    escape_formula,
    filled,
    header_fit,
    tidy,
)

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|:^~])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)


def read_csv(source: str) -> Grid:
    # Spreadsheets do not show a “sep=” line, so it has no row number.
    if declared := _DECLARED.match(source):
        source, separator = source[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(source, each))
    source = re.sub("[\xa0\u202f]", " ", source).rstrip("\x1a")
    with suppress(_BadQuotes):
        return Grid(filled(_lines(source, separator)))
    # Spaces after a closing quote are the one slip in quoting that has a single meaning.
    unpadded = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', source)
    return Grid(filled(_lines(unpadded, separator)))


class _BadQuotes(FileError):
    pass


def _lines(source: str, separator: str, *, strict: bool = True) -> Iterator[GridLine]:
    """`strict` is the default, because a stray quote would otherwise swallow the rows after it."""
    text = io.StringIO(source, newline="")
    number = 0
    try:
        for cells in csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            if any(cells):
                yield GridLine(number, [tidy(cell) for cell in cells[: limits.SHEET_COLUMNS]])
    except csv.Error:
        raise _BadQuotes(
            f"Row {number + 1}: A cell is far too long, or starts with a quotation mark and does "
            'not end with one. Inside a quoted cell, write a quotation mark twice: "".'
        ) from None


def _fit(source: str, separator: str) -> int:
    best = 0
    with suppress(_BadQuotes):
        lines = (line for line in _lines(source, separator, strict=False) if any(line.cells))
        for line in islice(lines, TITLE_ROWS):
            best = max(best, header_fit(line))
    return best


def write_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles Копьё.

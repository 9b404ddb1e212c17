"""A sheet as numbered rows of text, whichever format it came in."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from rules import limits
from rules.files.documents import FileError
from rules.files.spreadsheets.columns import COLUMNS, fit

TITLE_ROWS = 20
# What a spreadsheet would take for a formula or its error. An apostrophe in front keeps it text.
_FORMULA = r"'*\s*(?:[=+\-@＝＋－＠]|#[A-Z/0]+[!?]?$)"


class UnreadableCell(str):
    """A cell whose text is lost. The string says why."""


@dataclass(frozen=True)
class GridLine:
    number: int  # As the spreadsheet shows it.
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    lines: list[GridLine]
    tab: str = ""  # Given only when a workbook has several.


def filled(lines: Iterable[GridLine]) -> list[GridLine]:
    """The rows that are not empty. Reading stops as soon as there are too many."""
    most = limits.PACK_ENTRIES + TITLE_ROWS
    kept = list(islice((line for line in lines if any(line.cells)), most + 1))
    if len(kept) > most:
        raise too_many_rows()
    return kept


def too_many_rows() -> FileError:
    return FileError(
        f"The file has more than {limits.PACK_ENTRIES:,} rows. Split it into smaller ones."
    )


def header_fit(line: GridLine) -> int:
    return max(fit(line.cells, model) for model in COLUMNS)


def tidy(cell: str) -> str:
    """Without the invisible differences that saving and pasting bring."""
    cell = re.sub("[\u200b\ufeff]", "", re.sub("[\xa0\u2007\u202f]", " ", cell))
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", cell)).strip()


def escape_formula(cell: str) -> str:
    return f"'{cell}" if re.match(_FORMULA, cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell

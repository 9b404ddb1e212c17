"""XLSX workbooks."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from rules import limits
from rules.files.documents import FileError
from rules.files.spreadsheets.grid import (
    Grid,
    GridLine,
    UnreadableCell,
    escape_formula,
    filled,
    tidy,
)

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_WIDTHS = {"name": 28, "method": 20, "requires skills": 28, "description": 70}


def read_xlsx(data: bytes) -> list[Grid]:
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            return _grids(data)
    except FileError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to cause.
        raise FileError("The workbook is damaged. Open it and save it again as XLSX.") from error


def _check_archive(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise FileError("This is not an XLSX workbook. Save the sheet as XLSX or CSV.")
        if sum(each.file_size for each in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
            most = limits.megabytes(limits.WORKBOOK_UNPACKED_BYTES)
            raise FileError(f"The workbook unpacks to more than {most}.")


def _grids(data: bytes) -> list[Grid]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    tabs: list[Any] = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
    if len(tabs) > limits.WORKBOOK_SHEETS:
        raise FileError(f"The workbook has more than {limits.WORKBOOK_SHEETS} sheets.")
    return [Grid(filled(_lines(tab)), tab.title if len(tabs) > 1 else "") for tab in tabs]


def _lines(tab: Any) -> Iterator[GridLine]:
    # Read-only mode, which bounds the memory used, tells of neither merges nor formulas.
    with tab._get_source() as part:
        xml = part.read()
    merged = {
        (int(top), column_index_from_string(column.decode()) - 1): int(bottom)
        for column, top, bottom in _MERGED.findall(xml)
    }
    uncomputed = set(re.findall(rb'<c r="(\w+)"[^<>]*><f\b', xml))
    above: dict[int, tuple[int, str]] = {}
    tab.reset_dimensions()  # Some programs write the wrong size.
    empty = None
    for number, row in enumerate(tab.iter_rows(max_col=limits.SHEET_COLUMNS), 1):
        if number > _LAST_ROW:
            raise ValueError("No spreadsheet has this row.")
        if row is empty or not any(cell.value is not None or uncomputed for cell in row):
            empty = row
            continue
        cells = [_text(cell, uncomputed) for cell in row]
        if not any(cells):
            empty = row
            continue
        for column, cell in enumerate(cells):
            if (number, column) in merged:
                above[column] = merged[number, column], cell
            elif column in above and number <= above[column][0]:
                cells[column] = above[column][1]
        yield GridLine(number, cells)


def _text(cell: Any, formulas: set[bytes]) -> str:
    value = cell.value
    if value is None:
        if cell.data_type == "n" and getattr(cell, "coordinate", "").encode() in formulas:
            return UnreadableCell("This formula has no saved result. Type its value instead.")
        return ""
    if cell.data_type == "d":
        return UnreadableCell("The spreadsheet made this a date. Format it as text and retype it.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tidy(unescape(str(value)))


def write_xlsx(
    title: str, rows: Sequence[Sequence[str | int | None]], choices: Mapping[str, Sequence[str]]
) -> bytes:
    """The first row is the header. `choices` gives a dropdown to the columns that it names."""
    book = Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = title, "B2"
    wrapped = Alignment(vertical="top", wrap_text=True)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = tab.cell(number, column)
            cell.alignment = wrapped
            _put(cell, value)
    for column, heading in enumerate(map(str, rows[0]), 1):
        letter = get_column_letter(column)
        tab.cell(1, column).font = Font(bold=True)
        tab.column_dimensions[letter].width = _WIDTHS.get(heading, max(12, len(heading) + 3))
        if heading in choices:
            words = ",".join(choices[heading])
            dropdown = DataValidation(type="list", formula1=f'"{words}"', allow_blank=True)
            dropdown.add(f"{letter}2:{letter}{limits.PACK_ENTRIES + 1}")
            tab.add_data_validation(dropdown)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _put(cell: Any, value: str | int | None) -> None:
    if not isinstance(value, str):
        cell.value = value
    elif value:
        # A text cell needs escaping only if it looks escaped already, or like an error.
        text = escape_formula(value) if value.startswith(("'", "#")) else value
        text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
        cell.value = re.sub("[\ufffe\uffff]", "", ILLEGAL_CHARACTERS_RE.sub(" ", text))
        cell.data_type = "s"
        cell.quotePrefix = escape_formula(value) != value  # So that it stays text when edited.

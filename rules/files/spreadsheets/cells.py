"""One cell's text as a field's value, and back."""

import csv
import io
import re
from typing import Any

from django.db import models

from rules.files.fields import parse, titled, words_of
from rules.files.spreadsheets.grid import UnreadableCell, tidy, unescape_formula

_NOTHING = {"-", "–", "—", "n/a", "none"}
_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!"}
# Not “1.000”, which is a thousand in some places.
_WHOLE = re.compile(r"'?([+-]?\d{1,15})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?0{0,2}\d")
_HANDS = re.compile(r"(none|no|one|two|[012])(?:h|hands?|handed)?")
_COUNTS = {"none": "0", "no": "0", "one": "1", "two": "2"}
# Left blank, these depend on the rest of the row.
_WORKED_OUT = ("xp_cost", "sp_cost")


def read_cell(field: Any, cell: str) -> Any:
    if isinstance(cell, UnreadableCell):
        raise ValueError(cell)
    if cell in _ERRORS:
        raise ValueError(
            f"The cell holds the error {cell} from a formula. Retype it, with an apostrophe in "
            "front if it is text that starts with + or =."
        )
    cell = unescape_formula(cell)
    if field.name == "description":
        return parse(field, cell)
    if field.many_to_many:
        return parse(field, _names(cell))
    cell = " ".join(cell.split())
    if field.name == "hands" and (
        hands := _HANDS.fullmatch(cell.casefold().replace("-", "").replace(" ", ""))
    ):
        cell = cell if cell.startswith("-") else _COUNTS.get(hands[1], hands[1])
    if field.name != "name" and cell.casefold() in _NOTHING:
        cell = ""
    if not cell and field.name in _WORKED_OUT:
        return None
    if isinstance(field, models.IntegerField) and (number := _whole(cell)) is not None:
        return None if number == 0 and field.null else parse(field, number)
    return parse(field, cell)


def _whole(cell: str) -> int | None:
    if _SCIENTIFIC.fullmatch(cell):
        number = float(cell.replace(",", "."))
        return int(number) if number.is_integer() else None
    whole = _WHOLE.fullmatch(cell)
    return int(whole[1]) if whole else None


def _names(cell: str) -> list[str]:
    """Separated by semicolons or line breaks. A name with a semicolon is in quotes."""
    if cell.casefold() in _NOTHING:
        return []
    try:
        lines = list(csv.reader(io.StringIO(cell), delimiter=";", skipinitialspace=True))
    except csv.Error:
        raise ValueError("Separate the names with semicolons.") from None
    return [" ".join(name.split()) for line in lines for name in line if name.strip()]


def write_cell(field: Any, value: Any) -> str | int | None:
    if isinstance(value, list):
        return "; ".join(
            '"{}"'.format(name.replace('"', '""')) if re.search('[;"]', name) else name
            for name in value
        )
    if isinstance(value, str):
        return titled(value) if words_of(field) else tidy(value)
    return None if value is None else int(value)

"""From rows of text to a Document."""

from collections.abc import Sequence

from openpyxl.utils import get_column_letter

from rules import limits
from rules.files.documents import Document, Draft, FileError
from rules.files.fields import fields_of, normalized, parse_uuid, suggestion
from rules.files.spreadsheets.cells import read_cell
from rules.files.spreadsheets.columns import COLUMNS, RULESET, UUID_COLUMN, fields_in, fit, headings
from rules.files.spreadsheets.grid import TITLE_ROWS, Grid, GridLine, header_fit, too_many_rows
from rules.models import Entry
from rules.models.d20 import Equipment, Method, Skill
from rules.resolvers.effects.fields import quoted
from rules.text import loose


def read_sheets(grids: Sequence[Grid]) -> Document:
    document = Document(RULESET, is_sheet=True)
    headers = [max(grid.lines[:TITLE_ROWS], key=header_fit, default=None) for grid in grids]
    found = False
    for grid, header in zip(grids, headers, strict=True):
        if header and header_fit(header):
            found = True
            _Table(grid, header, document).read()
        elif header:
            document.notes.append(f"The sheet “{grid.tab}” has no “name” column, and is skipped.")
    if not found:
        raise FileError(
            f"No header was found: one of the first {TITLE_ROWS} rows needs a column headed "
            f"“name”. The columns for Equipment are {', '.join(headings(Equipment))}."
        )
    if len(document.drafts) > limits.PACK_ENTRIES:
        raise too_many_rows()
    if not document.drafts:
        document.notes.append("There are no rows under the header.")
    document.drafts += _methods(document.drafts)
    return document


class _Table:
    def __init__(self, grid: Grid, header: GridLine, document: Document) -> None:
        self.grid, self.header, self.document = grid, header, document
        self.tab = f"Sheet “{grid.tab}”, " if grid.tab else ""
        self.model = self._model()
        self.fields = fields_in(header.cells, self.model)

    def read(self) -> None:
        lines = [
            line
            for line in self.grid.lines
            if line.number > self.header.number and not self._repeats_header(line)
        ]
        if len(lines) > 1 and self._is_total(lines[-1]):
            self.document.notes.append(f"{self._at(lines.pop())}: This total is skipped.")
        self._report_columns(lines)
        # A row with nothing in a column that is read, such as a side note, is no entry.
        self.document.drafts += [
            self._draft(line)
            for line in lines
            if any(cell for name, cell in zip(self.fields, line.cells, strict=False) if name)
        ]

    def _is_total(self, line: GridLine) -> bool:
        label, *rest = (cell for cell in line.cells if cell)
        return normalized(label) in ("total", "totals", "sum") and all(
            cell[0].isdecimal() for cell in rest
        )

    def _repeats_header(self, line: GridLine) -> bool:
        return fit(line.cells, self.model) > 1 and fields_in(line.cells, self.model) == self.fields

    def _model(self) -> type[Entry]:
        cells = self.header.cells
        # A list of items often has a “type” column too, so that column only breaks a tie.
        plain = [cell for cell in cells if loose(cell) not in ("type", "kind")]
        lead = (fit(plain, Skill) - fit(plain, Equipment)) or (
            fit(cells, Skill) - fit(cells, Equipment)
        )
        if not lead:
            self.document.notes.append(
                f"{self._at(self.header)}: The columns suit both Equipment and Skills, and are "
                "read as Equipment. For Skills, add a “method” column."
            )
        return Skill if lead > 0 else Equipment

    def _at(self, line: GridLine, column: int | None = None) -> str:
        row = f"{self.tab}row {line.number}" if self.tab else f"Row {line.number}"
        return row if column is None else f"{row}, column {get_column_letter(column + 1)}"

    def _report_columns(self, lines: list[GridLine]) -> None:
        for column, (name, cell) in enumerate(zip(self.fields, self.header.cells, strict=True)):
            at = self._at(self.header, column)
            if name and (first := self.fields.index(name)) < column:
                twin = get_column_letter(first + 1)
                self.document.faults.append(f"{at}: {quoted(cell)} repeats column {twin}.")
            elif cell and not name:
                hint = suggestion(loose(cell), headings(self.model))
                self.document.notes.append(
                    f"{at}: The unknown column {quoted(cell)} is skipped.{hint}"
                )
            elif not cell and any(any(line.cells[column : column + 1]) for line in lines):
                self.document.notes.append(f"{at}: This column has no heading, and is skipped.")
        width = len(self.fields)
        for line in lines:
            if stray := next((n for n, cell in enumerate(line.cells) if n >= width and cell), 0):
                self.document.faults.append(
                    f"{self._at(line, stray)}: {quoted(line.cells[stray])} is past the last "
                    "heading. Put quotes around any cell that contains the separator."
                )

    def _draft(self, line: GridLine) -> Draft:
        def place(name: str) -> str:
            heading = COLUMNS[self.model].get(name, (name.replace("_", " "),))[0]
            if name in self.fields and name:
                return f"{self._at(line, self.fields.index(name))} ({heading})"
            return f"{self._at(line)} ({heading}, which has no column)" if name else self._at(line)

        draft = Draft(self.model, place)
        cells = line.cells + [""] * len(self.fields)
        for name, cell in zip(self.fields, cells, strict=False):
            try:
                if name == UUID_COLUMN:
                    draft.uuid = parse_uuid(cell) if cell else None
                elif name:
                    draft.values[name] = read_cell(fields_of(self.model)[name], cell)
            except ValueError as error:
                draft.fault(name, str(error))
        return draft


def _methods(drafts: list[Draft]) -> list[Draft]:
    """A Method that a Skill names is made if the Pack lacks it."""
    named: dict[str, Draft] = {}
    for draft in drafts:
        if name := draft.values.get("method"):
            key = name if draft.uuid else loose(name)
            named.setdefault(key, Draft(Method, draft.place, {"name": name}, implied=True))
    return list({draft.name: draft for draft in named.values()}.values())

"""Any file to a Document. The content decides the format, since file names are often wrong."""

import re

from rules import limits
from rules.files.decoding import decode
from rules.files.documents import Document, FileError
from rules.files.pack_json import FORMAT, read_json
from rules.files.spreadsheets.csv_format import read_csv
from rules.files.spreadsheets.reading import read_sheets
from rules.files.spreadsheets.xlsx_format import read_xlsx

# Also matches a pack file that starts with a comment, so that it gets a JSON error.
_JSON = re.compile(rf'\s*(?:\{{|\[\s*[\[\]{{"])|(?s:.{{,2000}})"format"\s*:\s*"{FORMAT}"')
_FORMATS = "Import a pack file (JSON), or a sheet saved as XLSX or CSV."


def read_file(data: bytes, encoding: str = "") -> Document:
    """Callers read at most one byte over the limit, so that a huge file is never loaded."""
    if len(data) > limits.PACK_BYTES:
        raise FileError(
            f"The file is larger than the limit of {limits.megabytes(limits.PACK_BYTES)}."
        )
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(read_xlsx(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"This is an old XLS workbook, or one with a password. {_FORMATS}")
    try:
        text = decode(data, encoding)
    except ValueError as error:
        raise FileError(f"{error} {_FORMATS}") from None
    source = _unfenced(text.source)
    if not source.strip():
        raise FileError("The file is empty.")
    is_json = _JSON.match(source)
    document = read_json(source) if is_json else read_sheets([read_csv(source)])
    document.letters = text.letters
    return document


def _unfenced(source: str) -> str:
    """Text copied from a chat or a wiki may come in a Markdown fence. Rows keep their numbers."""
    opening = re.match(r"\s*```\w*(?=[\r\n])", source)
    if opening and source.rstrip().endswith("```"):
        return re.sub("[^\r\n]", "", opening[0]) + source.rstrip()[opening.end() : -3]
    return source

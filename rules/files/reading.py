"""Any file to a Document. The content decides the format, since file names are often wrong."""

import codecs
import re

from rules import limits
from rules.files.documents import Document, FileError
from rules.files.pack_json import FORMAT, read_json
from rules.files.spreadsheets.csv_format import read_csv
from rules.files.spreadsheets.reading import read_sheets
from rules.files.spreadsheets.xlsx_format import read_xlsx

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# A pack file under a comment is still not a sheet, and should be told what is wrong with it.
_JSON = re.compile(rf'\s*(?:\{{|\[\s*[\[\]{{"])|(?s:.{{,2000}})"format"\s*:\s*"{FORMAT}"')
_FORMATS = "Import a pack file (JSON), or a sheet saved as XLSX or CSV."


def read_file(data: bytes) -> Document:
    """Hand it up to one byte over the limit, so that a huge file is refused unread."""
    if len(data) > limits.PACK_BYTES:
        raise FileError(
            f"The file is larger than the limit of {limits.megabytes(limits.PACK_BYTES)}."
        )
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(read_xlsx(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"This is an old XLS workbook, or one with a password. {_FORMATS}")
    encoding = _encoding(data)
    source = _decoded(data, encoding)
    if not source.strip():
        raise FileError("The file is empty.")
    is_json = _JSON.match(source)
    document = read_json(source) if is_json else read_sheets([read_csv(source)])
    if encoding == "cp1252":
        document.notes.append(
            "The file is not UTF-8, so it is read as Western European (Windows-1252). "
            "If letters look wrong, save it as UTF-8 or XLSX."
        )
    return document


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows by the zero beside each Latin letter.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 3:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # One stray byte among UTF-8 is damage. Reading it all as cp1252 would garble the rest.
        lenient = data.decode("utf-8", "replace")
        broken = lenient.count("\ufffd")
        sound = len(lenient) - len(lenient.encode("ascii", "ignore")) - broken
        return "utf-8" if sound >= broken else "cp1252"
    return "utf-8"


def _decoded(data: bytes, encoding: str) -> str:
    try:
        source = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FileError(
            f"Line {line}: This is not readable as text. Save the file as UTF-8. {_FORMATS}"
        ) from None
    if "\x00" in source:
        raise FileError(f"This is not a text file. {_FORMATS}")
    return _unfenced(source.lstrip("\ufeff"))


def _unfenced(source: str) -> str:
    """Text copied from a chat or a wiki may come in a Markdown fence. Rows keep their numbers."""
    opening = re.match(r"\s*```\w*(?=[\r\n])", source)
    if opening and source.rstrip().endswith("```"):
        return re.sub("[^\r\n]", "", opening[0]) + source.rstrip()[opening.end() : -3]
    return source

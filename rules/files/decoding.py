"""A file's bytes to text."""

import re
from dataclasses import dataclass
from itertools import islice

import chardet

# What a spreadsheet saves a plain CSV in, depending on the computer's language.
_DETECTED = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
# Each further candidate makes short sheets likelier to be misread, so these must be asked for.
CODE_PAGES = _DETECTED | {"cp1253": "Greek", "cp1254": "Turkish", "cp1257": "Baltic"}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# It is tried only where a run starts, or a large file would take seconds.
_LONG_ASCII = re.compile(rb"(?<![\s -~])([\s -~]{50})[\s -~]+([\s -~]{50})")
_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f\s][^\s,;|\"]{0,20}")


@dataclass(frozen=True)
class EncodingSample:
    """Some of a file's words as they were read, for a person to check."""

    encoding: str
    sample: str

    @property
    def name(self) -> str:
        return CODE_PAGES[self.encoding]


@dataclass(frozen=True)
class Text:
    source: str
    letters: EncodingSample | None


def decode(data: bytes, chosen: str = "") -> Text:
    """Raises ValueError with the reason. A `chosen` code page overrules the detected one."""
    encoding = chosen or _detect(data)
    if not encoding:
        raise ValueError("This is not a text file.")
    try:
        source = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        kind = CODE_PAGES.get(encoding, "Unicode")
        reason = f"Line {line}: This is not readable as {kind} text. Save the file as UTF-8."
        raise ValueError(reason) from None
    if "\x00" in source:
        line = source.partition("\x00")[0].count("\n") + 1
        raise ValueError(f"Line {line}: This holds a null character, which is not text.")
    return Text(source.lstrip("\ufeff"), _letters(source, encoding))


def _detect(data: bytes) -> str | None:
    """chardet weighs only the first 16 KB, so long runs of ASCII are cut down to their ends."""
    return chardet.detect(
        _LONG_ASCII.sub(rb"\1\2", data),
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *_DETECTED],
        compat_names=False,
    )["encoding"]


def _letters(source: str, encoding: str) -> EncodingSample | None:
    if encoding not in CODE_PAGES:
        return None
    words = dict.fromkeys(match[0] for match in islice(_WORD.finditer(source), 8))
    return EncodingSample(encoding, ", ".join(words)) if words else None

"""What backups and campaign files share: a ZIP of JSON lines, with a manifest that lists them."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from io import BufferedReader
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.management import CommandError

from rules import limits
from rules.codec import BadValue, reader

Manifest = TypeVar("Manifest")
# What zipfile and json raise on bytes that are not what they should be.
GARBLED = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
# An editor may leave a few blank lines. Any more are errors, so millions cannot waste our time.
_BLANK_LINES = 100


def printable(text: str) -> str:
    """For text that may quote a file, which can hold what would garble a terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


class ArchiveError(CommandError):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def as_json(manifest: Any) -> str:
    return json.dumps(asdict(manifest), indent=1)


class ZipReader:
    """Reads a file that may be damaged or hostile. Each format names its own errors."""

    not_ours: Callable[[], ArchiveError]
    damaged: type[ArchiveError]
    too_large: Callable[[str, str], ArchiveError]
    too_new: type[ArchiveError]
    # Where the members are, in a file that was unpacked and zipped again.
    folder = ""

    def __init__(self, file: IO[bytes], most_unpacked: int) -> None:
        file.seek(0)
        if file.read(2) != b"PK":
            raise self.not_ours()
        try:
            self.zip = ZipFile(file)
        except GARBLED as error:
            cause = "its table of contents cannot be read, as when a copy is cut short"
            raise self.damaged(cause) from error
        self.unpacked = sum(each.file_size for each in self.zip.infolist())
        if self.unpacked > most_unpacked:
            raise self.too_large("unpacked, it", limits.megabytes(most_unpacked))
        self.names: set[str] = set()
        for name in self.zip.namelist():
            if name in self.names and not name.endswith("/"):
                raise self.damaged(f"it holds {name[:100]} twice")
            self.names.add(name)

    def parse(self, content: bytes) -> Any:
        return json.loads(content)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """zipfile gives no more than a member's stated size, and checks its CRC at the end."""
        if self.folder + name not in self.names:
            raise self.damaged(f"{name} is missing")
        if self.zip.getinfo(self.folder + name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{name} is packed in an unknown way")
        try:
            with self.zip.open(self.folder + name) as member:
                yield member
        except GARBLED as error:
            raise self._unreadable(name, error) from error

    def read(self, name: str, most: int) -> bytes:
        with self.open(name) as member:
            content = member.read(most + 1)
        if len(content) > most:
            raise self.too_large(name, limits.megabytes(most))
        return content

    def read_manifest(
        self, name: str, kind: type[Manifest], *, format: str, newest: int, most: int
    ) -> Manifest:
        """The version is checked first, because a newer manifest may be of any shape."""
        try:
            data = self.parse(self.read(name, most))
        except GARBLED as error:
            raise self._unreadable(name, error) from None
        if not isinstance(data, dict) or data.get("format") != format:
            raise self.not_ours()
        if type(version := data.get("version")) is int and version > newest:
            raise self.too_new(f"its format is version {version}, and this one reads {newest}")
        try:
            manifest: Manifest = reader(kind)(data)
        except BadValue as bad:
            raise self.damaged(f"{name} has no usable “{bad.path}”") from None
        return manifest

    def json_lines(self, name: str, longest: int) -> Iterator[tuple[int, Any]]:
        """Each row, with its number."""
        number = blanks = 0
        with self.open(name) as member:
            lines = BufferedReader(member)  # type: ignore[type-var]  # Its readline is far quicker.
            while line := lines.readline(longest + 1):
                if len(line) > longest:
                    raise self.too_large(f"a row of {name}", limits.megabytes(longest))
                if line.isspace() and (blanks := blanks + 1) <= _BLANK_LINES:
                    continue
                number += 1
                try:
                    row = self.parse(line)
                except GARBLED as error:
                    raise self._unreadable(f"row {number:,} of {name}", error) from None
                yield number, row

    def _unreadable(self, what: str, error: Exception) -> ArchiveError:
        return self.damaged(f"{what} cannot be read ({str(error)[:200]})")

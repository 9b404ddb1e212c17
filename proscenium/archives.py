"""What backups and campaign files share: reading a ZIP that nobody vouches for."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.management import CommandError

# What zipfile and json raise on bytes that are not what they should be.
GARBLED = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def printable(text: str) -> str:
    """For text that may quote a file, which can hold what would garble a terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


class ArchiveError(CommandError):
    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


# Makes the format's own error from a cause.
Damaged = Callable[[str], ArchiveError]


def unzip(file: IO[bytes], damaged: Damaged, not_a_zip: ArchiveError) -> ZipFile:
    if file.read(2) != b"PK":
        raise not_a_zip
    try:
        return ZipFile(file)
    except GARBLED as error:
        cause = "its table of contents cannot be read, as when a copy is cut short"
        raise damaged(cause) from error


@contextmanager
def open_member(
    zipped: ZipFile, name: str, damaged: Damaged, *, folder: str = ""
) -> Iterator[IO[bytes]]:
    """zipfile gives no more than a member's stated size, and checks its CRC at the end."""
    if zipped.getinfo(folder + name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise damaged(f"{name} is packed in an unknown way")
    try:
        with zipped.open(folder + name) as member:
            yield member
    except GARBLED as error:
        raise damaged(unreadable(name, error)) from error


def unreadable(what: str, error: Exception) -> str:
    return f"{what} cannot be read ({str(error)[:200]})"

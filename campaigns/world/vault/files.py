"""The files of a vault, from a folder or a zip. Nothing is unpacked, and nothing is read yet."""

import os
import posixpath
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import chardet

from campaigns.engine.runner.refusals import Refusal
from rules import limits

_GARBLED = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_LITTER = {"__macosx", "node_modules", "$recycle.bin", "thumbs.db", "desktop.ini", "icon\r"}
_SETTINGS = ".obsidian"
# Windows writes a zip's names in the DOS code page of its language, and does not say which.
_NAME_ENCODINGS = ["utf-8", "cp850", "cp852", "cp866", "cp932", "gb18030", "big5hkscs", "cp949"]
_ENCRYPTED, _IS_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class File:
    # From the vault's root, with `/` between its parts.
    path: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def suffix(self) -> str:
        return posixpath.splitext(self.path)[1].lower()

    def read(self) -> bytes:
        """No more than its stated size, which is what the limits were checked against."""
        try:
            with self.open() as file:
                return file.read(self.size)
        except _GARBLED as error:
            cause = getattr(error, "strerror", None) or "the zip is damaged there"
            raise Refusal(f"{self.path} cannot be read: {cause}.") from error


@contextmanager
def files_in(place: Path) -> Iterator[list[File]]:
    """Without Obsidian's own folders, its bin, or what other programs leave lying about."""
    if place.is_dir():
        yield _tidied(_in_folder(place), zipped=False)
    elif place.suffix.lower() == ".md" and place.is_file():
        yield _tidied([_on_disk(place, place.parent)], zipped=False)
    else:
        with _opened(place) as archive:
            files = _tidied(_in_zip(archive), zipped=True)
            _check_growth(files, place.stat().st_size)
            yield files


def _in_folder(root: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise Refusal(f"{error.filename} cannot be read: {error.strerror}.")

    for place, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [each for each in folders if each == _SETTINGS or not _is_skipped(each)]
        for path in (Path(place, name) for name in names):
            # A link could lead to any file of the host's.
            if path.is_file() and not path.is_symlink():
                yield _on_disk(path, root)


def _on_disk(path: Path, root: Path) -> File:
    name = os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace")
    return File(name, path.stat().st_size, lambda: path.open("rb"))


def _opened(place: Path) -> ZipFile:
    try:
        return ZipFile(place)
    except (FileNotFoundError, PermissionError) as error:
        raise Refusal(f"{place} cannot be read: {error.strerror}.") from error
    except _GARBLED as error:
        raise Refusal("That is neither a folder nor a whole zip file.") from error


def _in_zip(archive: ZipFile) -> Iterator[File]:
    members = archive.infolist()
    encoding = _encoding_of(members)
    for member in members:
        name = member.filename
        if _is_unmarked(member):
            name = name.encode("cp437", "replace").decode(encoding, "replace")
        if name.endswith(("/", "\\")) or stat.S_ISLNK(member.external_attr >> 16):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise Refusal("That zip has a password. Zip the vault again without one.")
        # zipfile cannot hold the other methods to a member's stated size.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(f"{name} is packed in an unusual way. Zip the vault with “Deflate”.")
        yield File(name.replace("\\", "/"), member.file_size, partial(archive.open, member))


def _is_unmarked(member: ZipInfo) -> bool:
    """From Python 3.12 on, a second name in Unicode takes the place of the first."""
    is_the_first = member.filename == ZipInfo(member.orig_filename).filename
    return is_the_first and not member.flag_bits & _IS_UTF8


def _encoding_of(members: list[ZipInfo]) -> str:
    unmarked = (each.filename for each in members if _is_unmarked(each))
    parts = {part.removesuffix(".md") for name in unmarked for part in name.split("/")}
    sample = " ".join(sorted(each for each in parts if not each.isascii()))
    raw = sample.encode("cp437", "replace")
    with suppress(UnicodeDecodeError):  # As macOS and Linux write them.
        raw.decode()
        return "utf-8"
    found = chardet.detect(raw, include_encodings=_NAME_ENCODINGS, compat_names=False)
    return found["encoding"] or "cp850"


def _tidied(found: Iterable[File], *, zipped: bool) -> list[File]:
    kept: dict[str, File] = {}
    marked = set()
    for file in found:
        name = unicodedata.normalize("NFC", file.path)
        parts = [each for each in name.split("/") if each not in ("", ".")]
        if _SETTINGS in parts:
            marked.add("".join(f"{each}/" for each in parts[: parts.index(_SETTINGS)]))
        if parts and not any(map(_is_skipped, parts)):
            if (path := "/".join(parts)) in kept:
                raise Refusal(f"The vault holds {path} twice. Rename one of them.")
            kept[path] = file
        if len(kept) > limits.VAULT_FILES:
            raise Refusal(f"A vault holds at most {limits.VAULT_FILES:,} files.")
    root = _root(list(kept), marked, zipped=zipped)
    return [replace(file, path=path.removeprefix(root)) for path, file in sorted(kept.items())]


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER


def _root(paths: list[str], marked: set[str], *, zipped: bool) -> str:
    """The folder with Obsidian's settings, or else the one that a zip was made of."""
    wrapping = [f"{path.partition('/')[0]}/" for path in paths[:1] if zipped]
    for root in [*sorted(marked, key=len), *wrapping]:
        if all(path.startswith(root) for path in paths):
            return root
    return ""


def _check_growth(files: list[File], packed: int) -> None:
    unpacked = sum(each.size for each in files)
    if unpacked > limits.VAULT_GROWTH * max(packed, limits.MB // 4):
        raise Refusal(
            f"That zip unpacks to {limits.megabytes(unpacked)}, over {limits.VAULT_GROWTH} times "
            "its own size, as no vault does."
        )

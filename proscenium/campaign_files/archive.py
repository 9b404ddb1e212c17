"""The file's layout, and reading it. Nothing in it is trusted."""

import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import IO, Any, NoReturn

from proscenium.archives import GARBLED, open_member, unreadable, unzip
from proscenium.campaign_files import versions
from proscenium.campaign_files.errors import CampaignFileError, Damaged, TooLarge, TooNew
from proscenium.campaign_files.versions import Row
from rules import limits

FORMAT = "proscenium-campaign"
MANIFEST = "campaign.json"
# An editor may leave a few. Millions would be a way to waste time.
_BLANK_LINES = 100
_LABEL = re.compile(r"[a-z0-9_]{1,40}\.[a-z0-9_]{1,60}")
# Neither database takes a null character or half of a surrogate pair. Both need an escape.
_SUSPECT = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")
_NULL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")


def table_member(label: str) -> str:
    return f"rows/{label}.jsonl"


def pack_member(number: int) -> str:
    return f"packs/{number}.json"


def picture_member(name: str) -> str:
    return f"pictures/{name}"


class Archive:
    """Members are only ever read by name, so a name in the file never becomes a path."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._zip = unzip(file, Damaged, _not_ours())
        members = self._zip.infolist()
        if sum(each.file_size for each in members) > limits.CAMPAIGN_UNPACKED_BYTES:
            raise TooLarge("unpacked, it", limits.megabytes(limits.CAMPAIGN_UNPACKED_BYTES))
        self._names = {each.filename for each in members}
        if len(self._names) < len(members):
            raise Damaged("two of its parts have one name")
        # Unpacked and zipped again, it is usually inside a folder.
        heads = [name for name in self._names if name.rpartition("/")[2] == MANIFEST]
        if len(heads) != 1:
            raise _not_ours()
        self._folder = heads[0].removesuffix(MANIFEST)
        manifest = self._manifest()
        self.director: int = manifest["director"]
        self.counts: dict[str, int] = manifest["rows"]
        stored = {label: partial(self._rows, label, n) for label, n in self.counts.items()}
        self.tables = versions.upgraded({**stored}, manifest["version"])

    def read(self, name: str, most: int) -> bytes:
        with self._open(name) as member:
            content = member.read(most + 1)
        if len(content) > most:
            raise TooLarge(name, limits.megabytes(most))
        return content

    def _manifest(self) -> dict[str, Any]:
        content = self.read(MANIFEST, limits.CAMPAIGN_ROW_BYTES)
        try:
            manifest = _parsed(content)
        except GARBLED as error:
            raise Damaged(unreadable(MANIFEST, error)) from None
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise _not_ours()
        version, rows = manifest.get("version"), manifest.get("rows")
        if _is_count(version) and manifest["version"] > versions.VERSION:
            raise TooNew(f"it is of version {version}, and this one reads {versions.VERSION}")
        for name in ("version", "director"):
            if not (_is_count(manifest.get(name)) and manifest[name]):
                raise Damaged(f"{MANIFEST} has no usable “{name}”")
        if not isinstance(rows, dict) or not all(
            _LABEL.fullmatch(label) and _is_count(count) for label, count in rows.items()
        ):
            raise Damaged(f"{MANIFEST} has no usable “rows”")
        if sum(rows.values()) > limits.CAMPAIGN_ROWS:
            raise TooLarge("its number of rows", f"{limits.CAMPAIGN_ROWS:,}")
        listed = {self._folder + table_member(label) for label in rows}
        for name in self._names - listed:
            if name.startswith(f"{self._folder}rows/") and name.endswith(".jsonl"):
                raise Damaged(f"{MANIFEST} does not list {name[:100]}")
        return manifest

    def _rows(self, label: str, count: int) -> Iterator[Row]:
        name, found, blanks = table_member(label), 0, 0
        with self._open(name) as member:
            while line := member.readline(limits.CAMPAIGN_ROW_BYTES + 1):
                if len(line) > limits.CAMPAIGN_ROW_BYTES:
                    raise TooLarge(f"a row of {name}", limits.megabytes(limits.CAMPAIGN_ROW_BYTES))
                if line.isspace() and (blanks := blanks + 1) <= _BLANK_LINES:
                    continue
                if (found := found + 1) > count:
                    raise Damaged(f"{name} has more than its {count:,} rows")
                try:
                    row = _parsed(line)
                except GARBLED as error:
                    raise Damaged(unreadable(f"row {found:,} of {name}", error)) from None
                if not isinstance(row, dict) or not _is_count(row.get("id")) or row["id"] != found:
                    raise Damaged(f"row {found:,} of {name} is out of place")
                yield row
        if found < count:
            raise Damaged(f"{name} has {found:,} of its {count:,} rows")

    def _open(self, name: str) -> AbstractContextManager[IO[bytes]]:
        if self._folder + name not in self._names:
            raise Damaged(f"{name} is missing")
        return open_member(self._zip, name, Damaged, folder=self._folder)


def _parsed(content: bytes) -> Any:
    data = _DECODER.decode(content.decode("utf-8-sig"))
    if _SUSPECT.search(content):
        written = json.dumps(data, ensure_ascii=False)
        if _NULL.search(written.encode().decode()):
            raise ValueError("it holds a null character")
    return data


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


_DECODER = json.JSONDecoder(parse_constant=_no_constant)


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**31


def _not_ours() -> CampaignFileError:
    return CampaignFileError(
        "That is not a Proscenium campaign file. Export one from a campaign's Settings, and "
        "choose the .zip as it is. Pack files and backups are imported elsewhere."
    )

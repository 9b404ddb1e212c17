"""The file's layout, and reading it. Nothing in it is trusted."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from proscenium.archives import ZipReader
from proscenium.campaign_files import versions
from proscenium.campaign_files.errors import Damaged, NotACampaignFile, TooLarge, TooNew
from proscenium.campaign_files.versions import Row
from rules import limits

FORMAT = "proscenium-campaign"
MANIFEST = "campaign.json"
# Neither database takes a null character or half of a surrogate pair. JSON writes both as escapes.
_SUSPECT = re.compile(rb"\\u(?:0000|[dD][89a-fA-F])")
_NULL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")

Count = Annotated[int, Field(strict=True, ge=0, lt=2**31)]
Label = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}\.[a-z0-9_]{1,60}$")]


@dataclass
class Manifest:
    format: str
    version: Annotated[Count, Field(gt=0)]
    # The number of the Seat that exported it.
    director: Annotated[Count, Field(gt=0)]
    rows: dict[Label, Count]


def table_member(label: str) -> str:
    return f"rows/{label}.jsonl"


def pack_member(number: int) -> str:
    return f"packs/{number}.json"


def picture_member(name: str) -> str:
    return f"pictures/{name}"


class Archive(ZipReader):
    """Members are only ever read by name, so a name in the file never becomes a path."""

    not_ours, damaged, too_large, too_new = NotACampaignFile, Damaged, TooLarge, TooNew

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, limits.CAMPAIGN_UNPACKED_BYTES)
        manifests = [name for name in self.names if name.rpartition("/")[2] == MANIFEST]
        if len(manifests) != 1:
            raise NotACampaignFile
        self.folder = manifests[0].removesuffix(MANIFEST)
        most = limits.CAMPAIGN_ROW_BYTES
        manifest = self.read_manifest(
            MANIFEST, Manifest, format=FORMAT, newest=versions.VERSION, most=most
        )
        self.director, self.counts = manifest.director, manifest.rows
        if sum(self.counts.values()) > limits.CAMPAIGN_ROWS:
            raise TooLarge("its number of rows", f"{limits.CAMPAIGN_ROWS:,}")
        for name in self.names - {self.folder + table_member(label) for label in self.counts}:
            if name.startswith(f"{self.folder}rows/") and name.endswith(".jsonl"):
                raise Damaged(f"{MANIFEST} does not list {name[:100]}")
        stored = {label: partial(self._rows, label, n) for label, n in self.counts.items()}
        self.tables = versions.upgraded({**stored}, manifest.version)

    def parse(self, content: bytes) -> Any:
        content = content.removeprefix(BOM_UTF8)
        if _SUSPECT.search(content):
            written = json.dumps(json.loads(content), ensure_ascii=False)
            written.encode()  # Raises for half of a surrogate pair.
            if _NULL.search(written):
                raise ValueError("it holds a null character")
        return from_json(content, allow_inf_nan=False)

    def _rows(self, label: str, count: int) -> Iterator[Row]:
        name, number = table_member(label), 0
        for number, row in self.json_lines(name, limits.CAMPAIGN_ROW_BYTES):
            if number > count:
                raise Damaged(f"{name} has more than its {count:,} rows")
            if not isinstance(row, dict) or type(row.get("id")) is not int or row["id"] != number:
                raise Damaged(f"row {number:,} of {name} is out of place")
            yield row
        if number < count:
            raise Damaged(f"{name} has {number:,} of its {count:,} rows")

"""What a backup says that it holds."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from proscenium.backups.errors import BackupError, Damaged, TooNew

NAME = "manifest.json"
FORMAT = "proscenium-backup"
VERSION = 1


@dataclass
class Listing:
    columns: list[str]
    rows: int
    last_id: int


@dataclass
class Manifest:
    made_at: str
    migrations: list[str]
    tables: dict[str, Listing]
    files: int

    def encode(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}, indent=1)

    @classmethod
    def decode(cls, content: bytes) -> "Manifest":
        data = json.loads(content)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise not_a_backup()
        if (version := _number(data, "version")) > VERSION:
            raise TooNew(
                f"The backup is from a newer release of Proscenium: its format is version "
                f"{version}, and this release reads up to {VERSION}. Upgrade Proscenium to use it."
            )
        tables = {
            label: Listing(_texts(each, "columns"), _number(each, "rows"), _number(each, "last_id"))
            for label, each in _part(data, "tables", dict).items()
        }
        made_at = _part(data, "made_at", str)
        return cls(made_at, _texts(data, "migrations"), tables, _number(data, "files"))


def not_a_backup() -> BackupError:
    return BackupError("That is not a Proscenium backup. `proscenium backup FILE` makes one.")


def table_member(label: str) -> str:
    return f"tables/{label}.jsonl"


def _part(data: Any, name: str, kind: type) -> Any:
    if not isinstance(data, dict) or type(data.get(name)) is not kind:
        raise _unusable(name)
    return data[name]


def _number(data: Any, name: str) -> int:
    if not 0 <= (number := int(_part(data, name, int))) < 2**62:
        raise _unusable(name)
    return number


def _texts(data: Any, name: str) -> list[str]:
    texts: list[str] = _part(data, name, list)
    if not texts or not all(isinstance(each, str) for each in texts):
        raise _unusable(name)
    return texts


def _unusable(name: str) -> Damaged:
    return Damaged(f"{NAME} has no usable “{name}”")

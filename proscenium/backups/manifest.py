"""What a backup says that it holds."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

NAME = "manifest.json"
FORMAT = "proscenium-backup"
VERSION = 1

Count = Annotated[int, Field(strict=True, ge=0, lt=2**62)]
Names = Annotated[list[str], Field(min_length=1)]


@dataclass
class TableSummary:
    columns: Names
    rows: Count
    last_id: Count


@dataclass
class Manifest:
    format: str
    version: Count
    made_at: str
    migrations: Names
    tables: dict[str, TableSummary]
    files: Count


def table_member(label: str) -> str:
    return f"tables/{label}.jsonl"

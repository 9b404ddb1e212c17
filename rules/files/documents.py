"""What a file says, whatever its format, before any of it is saved."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils.text import capfirst

from rules.files.decoding import EncodingSample
from rules.models import Entry
from rules.rulesets import RulesetKey


class FileError(Exception):
    """Why a file was not imported. Each message names its place in the file."""

    def __init__(self, *messages: str) -> None:
        # Messages quote the file, which may hold what no terminal or page can show.
        self.messages = [re.sub("[\0-\x08\x1b\ud800-\udfff]", "?", each) for each in messages]
        super().__init__("\n".join(self.messages))


@dataclass(eq=False)
class Draft:
    """One entry. `values` are by field, and refer to other entries by name."""

    model: type[Entry]
    # Given a field's name, where that is in the file. Given "", where the entry is.
    place: Callable[[str], str]
    values: dict[str, Any] = field(default_factory=dict)
    uuid: UUID | None = None
    faults: dict[str, list[str]] = field(default_factory=dict)
    # Only named by another entry, such as the Method of a Skill in a sheet.
    implied: bool = False

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    def fault(self, name: str, message: str) -> None:
        self.faults.setdefault(name, []).append(message)


@dataclass
class Document:
    ruleset: RulesetKey
    drafts: list[Draft] = field(default_factory=list)
    # A sheet says nothing of the Pack, or of the fields that it has no column for.
    is_sheet: bool = False
    name: str = ""
    uuid: UUID | None = None
    description: str = ""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # Set if the file is not Unicode, and so might have been misread.
    letters: EncodingSample | None = None

    def raise_faults(self, more: Iterable[str] = ()) -> None:
        placed = (
            f"{draft.place(name)}: {message}"
            for draft in self.drafts
            for name, messages in draft.faults.items()
            for message in messages
        )
        if messages := [*self.faults, *placed, *more]:
            raise FileError(*messages)


def kind_of(model: type[Entry]) -> str:
    return capfirst(str(model._meta.verbose_name))

"""What an import would do, or has done."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    """A page that the vault would change, and that is left alone unless somebody says so."""

    # It changes with the page, so that an answer covers only what was asked.
    token: str
    note_id: int
    path: str
    edited: bool
    shared: bool
    # Of a secret name that the Players would read.
    warning: str


@dataclass(frozen=True)
class Report:
    # Paths in the vault.
    new: list[str]
    changed: list[str]
    unchanged: int
    pictures: int
    # Those that nobody has said to replace.
    questions: list[Question]
    # Under each heading, the files that it is about.
    remarks: dict[str, list[str]]

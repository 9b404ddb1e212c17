"""The base of every closed list that is stored, in either ruleset."""

from enum import StrEnum
from typing import Self


class Term(StrEnum):
    """A stored value with the words that a dropdown shows for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

"""One blank in a row. The same description drives the editor and checks what is loaded."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints
from uuid import UUID

from rules.resolvers.d20.terms import RankedWord, Word
from rules.resolvers.terms import Term

Option = Term | Word | RankedWord
F = TypeVar("F", bound=Callable[..., Any])


class FieldKind(StrEnum):
    CHOICE = "choice"
    NUMBER = "number"
    TEXT = "text"
    FLAG = "flag"
    SKILL = "skill"
    CONDITION = "condition"


@dataclass(frozen=True)
class Field:
    kind: FieldKind
    label: str
    name: str = ""
    options: tuple[Option, ...] = ()
    least: int = 0
    most: int = 0  # For text, its length.
    required: bool = True
    default: Option | None = None
    # Another field's name, and the values of it ("" for blank) under which this one is asked.
    asked_if: tuple[str, tuple[str, ...]] | None = None

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(token(option), option.label) for option in self.options]

    def parse(self, raw: object) -> Any:
        """The value that a row holds, or a ValueError saying what was wanted."""
        match self.kind:
            case FieldKind.CHOICE:
                return self._option(raw)
            case FieldKind.NUMBER:
                return self._number(raw)
            case FieldKind.TEXT:
                return self._text(raw)
            case FieldKind.FLAG:
                if raw is not True:
                    raise ValueError(f"must be true or false, not {quoted(raw)}")
                return raw
            case FieldKind.SKILL | FieldKind.CONDITION:
                try:
                    return str(UUID(str(raw)))
                except ValueError:
                    raise ValueError(f"{quoted(raw)} is not the UUID of a {self.label}") from None

    def _option(self, raw: object) -> Option:
        for option in self.options:
            if token(option) == raw:
                return option
        offered = ", ".join(f"{value} ({label})" for value, label in self.choices)
        raise ValueError(f"{quoted(raw)} does not fit here. The choices are {offered}")

    def _number(self, raw: object) -> int:
        if type(raw) is not int or not self.least <= raw <= self.most:
            span = f"from {self.least} to {self.most}"
            raise ValueError(f"must be a whole number {span}, not {quoted(raw)}")
        if raw == 0 and self.least < 0:
            raise ValueError("0 would change nothing")
        return raw

    def _text(self, raw: object) -> str:
        text = " ".join(raw.split()) if isinstance(raw, str) else ""
        if not text or any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
            raise ValueError("must be plain text")
        if len(text) > self.most:
            raise ValueError(f"has {len(text)} characters, and the most is {self.most}")
        return text


def choice(label: str, options: Iterable[Option], **more: Any) -> Field:
    return Field(FieldKind.CHOICE, label, options=tuple(options), **more)


def number(label: str, least: int, most: int) -> Field:
    """A span that crosses zero is a shift, and refuses zero."""
    return Field(FieldKind.NUMBER, label, least=least, most=most)


def token(option: Option) -> str:
    return option.name.lower()


def quoted(raw: object) -> str:
    return f"“{str(raw)[:40].encode(errors='replace').decode()}”"


def cached(function: F) -> F:
    """`functools.cache`, keeping the signature: mypy doubts that a class can be hashed."""
    return cast(F, cache(function))


@cached
def declared(owner: type) -> tuple[Field, ...]:
    """The fields that a dataclass declares as `name: Annotated[type, Field]`."""
    return tuple(
        replace(hint.__metadata__[0], name=name)
        for name, hint in get_type_hints(owner, include_extras=True).items()
        if hasattr(hint, "__metadata__")
    )

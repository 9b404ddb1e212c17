"""What is read from a list or a table."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from rules.roll_tables.die import Die
from rules.roll_tables.ranges import Span
from rules.roll_tables.tokens import words_of


@dataclass(frozen=True)
class Part:
    """A cell of a result, or a paragraph of an item."""

    inline: Sequence[Token]
    # The heading of its column, if a result has several.
    label: Sequence[Token] = ()


@dataclass(frozen=True)
class Row:
    # Its range as it was typed. With no spans, that could not be read.
    typed: str
    spans: tuple[Span, ...]
    parts: tuple[Part, ...]
    # Numbered lists inside an item, which are rolled when the item comes up.
    inner: tuple["RollTable", ...] = ()

    def has(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.spans)


@dataclass(frozen=True)
class RollTable:
    title: str
    die: Die
    rows: tuple[Row, ...]
    # Whether its author named the die. Otherwise it has a face for each item.
    names_its_die: bool

    @property
    def digest(self) -> str:
        """Changes with anything that a reader would see change, and not with a link's address."""
        words = "\n".join(self._words())
        return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]

    def _words(self) -> Iterator[str]:
        yield from (self.title, self.die.formula)
        for row in self.rows:
            yield row.typed
            yield from (f"{words_of(part.label)}\t{words_of(part.inline)}" for part in row.parts)
            yield from (table.digest for table in row.inner)

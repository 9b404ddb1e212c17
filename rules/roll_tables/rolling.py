"""Rolling on a table, and on whatever its result calls for.

The result is written anew from its tokens, so it holds only words and their emphasis: no comment,
picture or address inside the site.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from markdown_it.token import Token

from rules import limits
from rules.resolvers.formula import Formula, Rolled, parse
from rules.resolvers.wording import counted
from rules.roll_tables.formulas import FORMULA, with_formulas
from rules.roll_tables.table import Part, RollTable, Row
from rules.roll_tables.tokens import parted, words_of

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
# What the renderer leaves in code where a secret stood.
_SECRET_IN_CODE = re.compile("\ufdd0[0-9]+\ufdd1")
_SPECIAL = re.compile(r"[\\`*_~\[\]<>&#|]|%(?=%)|^[-+=]|(?<=\d)[.)](?= |$)")


@dataclass(frozen=True)
class Link:
    """A link in a result, as all who hear the result may read it."""

    # Markdown. Blank for a table whose name is a secret.
    words: str
    table: "Linked | None" = None


@dataclass(frozen=True)
class Linked:
    """A table, and the way to follow its links, given each one's address and words."""

    table: RollTable
    follow: Callable[[str, str], Link]


@dataclass
class Result:
    markdown: str = ""
    # In the order in which they were rolled. The table's own die is first.
    rolls: list[Rolled] = field(default_factory=list)
    # What went amiss: a gap, an overlap, or too much to roll.
    remarks: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def escaped(words: str) -> str:
    """Markdown that reads as these words."""
    return _SPECIAL.sub(lambda found: "%\\" if found[0] == "%" else f"\\{found[0]}", words)


def roll_on(linked: Linked, roll: Callable[[Formula], Rolled]) -> Result:
    roller = _Roller(roll)
    markdown = roller.table(linked, depth=0)
    return replace(roller.result, markdown=markdown)


class _Roller:
    def __init__(self, roll: Callable[[Formula], Rolled]) -> None:
        self._roll, self.result = roll, Result()
        self._length = 0

    def table(self, linked: Linked, depth: int) -> str:
        total = self._total(parse(linked.table.die.formula))
        rows = [row for row in linked.table.rows if row.has(total)]
        if not rows:
            self._remark(f"No row has {total}.")
        elif rows[1:]:
            self._remark(f"{counted(len(rows), 'row')} have {total}.")
        results = (self._row(row, linked, depth) for row in rows if self._has_room())
        return ("; " if depth else "\n\n").join(filter(None, results))

    def _row(self, row: Row, linked: Linked, depth: int) -> str:
        parts = [self._part(part, linked, depth) for part in row.parts]
        parts += [self._further(replace(linked, table=inner), depth) for inner in row.inner]
        return ("; " if depth else "\n").join(filter(None, parts))

    def _part(self, part: Part, linked: Linked, depth: int) -> str:
        inline, secret = parted(part.inline)
        self._length += len(words_of([*part.label, *inline]))
        if comment := words_of(secret):
            self.result.comments.append(comment)
        label = "".join(self._written(parted(part.label)[0], linked, None)).rstrip(":")
        words = "".join(self._written(with_formulas(inline), linked, depth)).strip()
        return f"{label}: {words}" if label and words else words

    def _written(self, inline: Iterable[Token], linked: Linked, depth: int | None) -> Iterator[str]:
        """With no `depth`, no link is rolled on."""
        tokens = iter(inline)
        for token in tokens:
            if token.type == "link_open":
                words = words_of(takewhile(lambda each: each.type != "link_close", tokens))
                yield self._link(linked.follow(str(token.attrs["href"]), words), depth)
            elif token.type == FORMULA and self._has_room():
                yield str(self._total(token.meta[FORMULA]))
            elif token.type.endswith("break"):
                yield " " if depth else "\n"
            elif token.nesting:
                yield _MARKS.get(token.tag, "")
            elif token.type in ("text", "code_inline", FORMULA):
                yield escaped(_SECRET_IN_CODE.sub("", token.content))

    def _link(self, link: Link, depth: int | None) -> str:
        if link.table and depth is not None and (result := self._further(link.table, depth)):
            return f"{link.words} ({result})" if link.words else result
        return link.words

    def _further(self, linked: Linked, depth: int) -> str:
        if depth == limits.TABLE_DEPTH:
            self._remark(f"Tables are followed only {limits.TABLE_DEPTH} deep.")
            return ""
        return self.table(linked, depth + 1) if self._has_room() else ""

    def _total(self, formula: Formula) -> int:
        self.result.rolls.append(self._roll(formula))
        return self.result.rolls[-1].total

    def _has_room(self) -> bool:
        if len(self.result.rolls) < limits.TABLE_ROLLS and self._length < limits.TABLE_RESULT:
            return True
        self._remark("That was too much for one roll, so the rest was left.")
        return False

    def _remark(self, remark: str) -> None:
        if remark not in self.result.remarks:
            self.result.remarks.append(remark)

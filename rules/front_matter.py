"""A page's aliases, tags, picture and properties, which stand at the head of its text.

There they share the text's mentions, secrets, versions and merging. It is not YAML: each line is
`key: value`, a key is repeated for a list, and a value is Markdown.
"""

import re
from collections.abc import Iterable

Pair = tuple[str, str]

ALIASES, TAGS, PICTURE = RESERVED = ("aliases", "tags", "picture")

LINE = re.compile(r"([^\s:][^:\n]{0,99}):(?: (.*))?")
_BLOCK = re.compile(rf"---\n(?:{LINE.pattern}\n)++---(?:\n|\Z)")


def split(text: str) -> tuple[list[Pair], str]:
    """The pairs in their order, and the rest of the text."""
    if not (block := _BLOCK.match(text)):
        return [], text
    lines = filter(None, map(LINE.fullmatch, block[0].split("\n")))
    return [(line[1], (line[2] or "").strip()) for line in lines], text[block.end() :]


def length(text: str) -> int:
    """Where the rest of the text begins."""
    return block.end() if (block := _BLOCK.match(text)) else 0


def join(pairs: Iterable[Pair], body: str) -> str:
    return f"---\n{head}\n---\n{body}".rstrip("\n") if (head := as_lines(pairs)) else body


def as_lines(pairs: Iterable[Pair]) -> str:
    return "\n".join(f"{key}: {value}".rstrip() for key, value in pairs)


def values(pairs: Iterable[Pair], key: str) -> list[str]:
    return [value for name, value in pairs if name == key and value]


def properties(pairs: Iterable[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair[0] not in RESERVED]

"""Names in double brackets: as they are stored, and as they can be typed."""

import re
from collections.abc import Iterable

from rules.text import fold

# The number, the heading, and the rest. Its end is looked for first, or each bar would be tried.
STORED = re.compile(
    r"\[\[#(?=[^\[\]\n]*+\]\])([0-9]{1,9})(?:#([^\[\]\n]*?))?(\\?\|[^\[\]\n]*)?\]\]"
)
_UNTYPABLE = str.maketrans("[]#|\n", "()♯¦ ")


def numbers_in(texts: Iterable[str]) -> set[int]:
    return {int(found[1]) for text in texts for found in STORED.finditer(text)}


def typable(name: str) -> str:
    return name.translate(_UNTYPABLE)


def key_for(name: str) -> str:
    """What a NoteKey or an Attachment is looked up by."""
    return fold(typable(name))

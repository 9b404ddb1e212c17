"""What phones, word processors and other keyboards type in place of a formula's signs."""

import re
import unicodedata

_STANDS_FOR = {
    **dict.fromkeys("−‐‑‒–—―﹣➖ー", "-"),
    **dict.fromkeys("×✕✖⨯∗⋅·", "*"),
    **dict.fromkeys("﹢➕", "+"),
    "【": "[",
    "】": "]",
}
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_UNUSUAL = re.compile(r"[^ -@\[-~]")


def plain(text: str) -> str:
    """In lower case and plain signs. Each character keeps its place, so places can be reported."""
    return _UNUSUAL.sub(lambda found: _plain(found[0]), text)


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character == "\ufe0f"


def _plain(character: str) -> str:
    # Not NFKC throughout, which would read `d6²` as `d62`.
    if ord(character) in _FULL_WIDTH:
        character = unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(int(character))
    if character.isspace() or is_invisible(character):
        return " "
    return character.lower() if character.isascii() else _STANDS_FOR.get(character, character)

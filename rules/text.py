"""Comparing and searching text, because SQLite knows neither case nor accents beyond ASCII."""

import re
import unicodedata
from functools import cache

# Marks that Unicode does not separate from their letter, and what phones make of quotes.
_PLAIN = {
    **{"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"},
    **{"’": "'", "‘": "'", "“": '"', "”": '"', "\x00": ""},
}
# Every accent is among these, so that a long page is not gone through letter by letter.
_NO_LETTERS = re.compile(r"[^\w\x00-\x7f]+")
# A phone's apostrophe, and the full-width letters of East Asian keyboards.
_AS_ASCII = {ord("’"): ord("'")} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_SHORT = 1_000


def loose(name: str) -> str:
    """A name without its case and spacing. Accents stay, because they tell names apart."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().translate(_AS_ASCII).split())


def fold(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin or Greek letters.

    Other scripts keep their marks, which there make different letters: й is not и, nor が か.
    Fold both what is stored and what is searched for.
    """
    if len(text) > _SHORT and not text.isascii():
        text = _heap_of_marks().sub("\\g<0>\0", text)
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    if not text.isascii():
        text = unicodedata.normalize("NFC", _NO_LETTERS.sub(_without_accents, text))
    for marked, plain in _PLAIN.items():
        text = text.replace(marked, plain)
    return " ".join(text.split())


@cache
def _heap_of_marks() -> re.Pattern[str]:
    """Sorting the marks on one letter takes quadratic time, so a heap is parted for a moment."""
    plane = map(chr, range(0x300, 0x10000))
    marks = (e for e in plane if unicodedata.combining(unicodedata.normalize("NFKD", e)[0]))
    return re.compile(f"[{''.join(marks)}\U00010000-\U0001efff]{{30}}")


def _without_accents(run: re.Match[str]) -> str:
    before = run.string[max(run.start() - 1, 0) : run.start()]
    kept = list(before)
    for char in run[0]:
        if not (unicodedata.combining(char) and kept and _is_latin_or_greek(kept[-1])):
            kept.append(char)
    return "".join(kept[len(before) :])


def _is_latin_or_greek(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("LATIN", "GREEK"))

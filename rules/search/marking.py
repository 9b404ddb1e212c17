"""Showing where a text was matched, though it was matched folded."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.search.query import Fit, Query, spaced

EXCERPT = 160
_LEAD_IN = 50
# A text is looked through in windows, whose overlap holds any one term.
_STEP, _WINDOW = 700, 1000

# Stands where words must part though no space is shown, as after the link in `[[Goblin]]s`.
GAP = "\x01"
# Stands for the rest of a word that was cut, which must not pass for a whole one.
_CUT = "\x7f"
_MARKUP = re.compile(
    r"\]\([^()\n]*\)|\[![\w-]{1,30}\][-+]?|\[\[[^\[\]|\n]*\||!(?=\[)|%%|==|~~|[\[\]*`\\\xad]"
    r"|(?<!\w)_+|(?<!_)_++(?!\w)|^[ \t]*+(?:[-#>+|:=][ \t]*+)++",
    re.MULTILINE,
)


class Piece(NamedTuple):
    text: str
    marked: bool = False


def bare(markdown: str) -> str:
    """Without most of its marks. It parses nothing, so it is quick on the longest page."""
    return _MARKUP.sub("", markdown)


def marked(query: Query, text: str) -> list[Piece]:
    text = unicodedata.normalize("NFC", text)
    return _pieces(text, _places(query, text))


def excerpt(query: Query, *parts: str) -> list[Piece]:
    """The words around the best match, or else the opening."""
    lines = (" ".join(part.split()) for part in parts)
    text = unicodedata.normalize("NFC", " · ".join(line for line in lines if line.strip(GAP)))
    at = _best_place(query, text)
    start = text.find(" ", at - _LEAD_IN, at) + 1 or at - _LEAD_IN if at > _LEAD_IN else 0
    end = start + EXCERPT
    if end < len(text):
        end = max(text.rfind(" ", end - _LEAD_IN, end), 0) or end
    pieces = marked(query, text[start:end])
    return [Piece("…")] * (start > 0) + pieces + [Piece("…")] * (end < len(text))


def _best_place(query: Query, text: str) -> int:
    """About where the first of the best matches begins."""
    folded = spaced(text)
    needles = (term.needle(fit) for fit in Fit for term in query.terms)
    if not (needle := next((each for each in needles if each in folded), None)):
        return 0

    def holds(start: int, end: int) -> bool:
        return needle in spaced(_CUT * (start > 0) + text[start:end] + _CUT * (end < len(text)))

    start = next((at for at in range(0, len(text), _STEP) if holds(at, at + _WINDOW)), 0)
    ends = range(start, start + _WINDOW)
    return start + bisect_left(ends, True, key=lambda end: holds(start, end)) - len(needle)


def _places(query: Query, text: str) -> set[int]:
    """Each term is marked only where it fits best: "owe", and not the "tower" beside it."""
    folded, origins = _traced(text)
    places: set[int] = set()
    for term in query.terms:
        if needle := next((each for each in map(term.needle, Fit) if each in folded), None):
            places.update(*(range(*span) for span in _spans(needle, folded, origins)))
    return places


def _spans(needle: str, folded: str, origins: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for found in re.finditer(f"(?={re.escape(needle)})", folded):
        first = found.start() + needle.startswith(" ")
        yield origins[first][0], origins[first + len(needle.strip()) - 1][1]


def _traced(text: str) -> tuple[str, list[tuple[int, int]]]:
    """`spaced(text)`, and for each of its characters the span of the text that it came from."""
    folded, origins = [" "], [(0, 0)]
    starts = [at for at, char in enumerate(text) if not (at and _is_accent(char))]
    for span in zip(starts, [*starts[1:], len(text)], strict=False):
        for char in _folded(text[span[0] : span[1]]):
            if char != " " or folded[-1] != " ":
                folded.append(char)
                origins.append(span)
    return f"{''.join(folded).rstrip()} ", origins


@lru_cache(maxsize=4096)
def _is_accent(char: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", char)[0]))


@lru_cache(maxsize=4096)
def _folded(letter: str) -> str:
    return spaced(letter).strip() or " "


def _pieces(text: str, places: set[int]) -> list[Piece]:
    runs = ((found, list(run)) for found, run in groupby(range(len(text)), places.__contains__))
    return [Piece(text[run[0] : run[-1] + 1].replace(GAP, ""), found) for found, run in runs]

"""Finding known names that stand in a text's prose, outside code and links."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rules.apart import apart
from rules.markdown import effort
from rules.markdown.parser import PARSER
from rules.markdown.setting import Setting
from rules.text import fold

# Chinese and Japanese leave no spaces, so there each character counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u093a-\u094f])+")
# Addresses, tags, file names, and whatever a link is about to be typed around.
_NOT_PROSE = re.compile(r"(?<!\S)(?:[#@]\S+|\S*?(?:://|www\.|@|\w\.\w\w|\w_\w)\S*)|\[[^\[\]\n]*\]?")
_PLACE = re.compile("\ufdd2([0-9]+)\ufdd3")
_SETTING = Setting(link_address="link")


class Unlinked(NamedTuple):
    start: int
    end: int
    # The name that it stands for, as it was given.
    name: str
    # There a bar would end the cell.
    in_table: bool = False


def unlinked(text: str, names: Collection[str]) -> list[Unlinked]:
    """In order. Where two names overlap, the longer counts."""
    return apart(_unlinked, text, names, otherwise=list)


def _unlinked(text: str, names: Collection[str]) -> list[Unlinked]:
    """Only the parser knows what is prose, so it is given the text with a number for each name."""
    text = re.sub("[\ufdd2\ufdd3]", " ", text)
    if not (found := list(_anywhere(text, names))):
        return []
    edges = pairwise([Unlinked(0, 0, ""), *found])
    parts = (f"{text[a.end : b.start]}\ufdd2{number}\ufdd3" for number, (a, b) in enumerate(edges))
    places = _in_prose("".join(parts) + text[found[-1].end :])
    return [each._replace(in_table=places[n]) for n, each in enumerate(found) if n in places]


def _anywhere(text: str, names: Collection[str]) -> Iterator[Unlinked]:
    folded = cache(fold)
    by_key = {fold(name): name for name in reversed(list(names)) if _is_telling(name)}
    # How many words the names have that begin with each word.
    lengths = defaultdict[str, set[int]](set)
    for key in by_key:
        if parts := _WORD.findall(key):
            lengths[parts[0]].add(len(parts))
    prose = _NOT_PROSE.sub(lambda found: "\n" * len(found[0]), text)
    words, done = [each.span() for each in _WORD.finditer(prose)], 0
    for at, (start, first_end) in enumerate(words):
        counts = lengths.get(folded(prose[start:first_end]), ()) if start >= done else ()
        for count in sorted(counts, reverse=True):
            typed = prose[start : words[min(at + count, len(words)) - 1][1]]
            name = by_key.get(folded(typed)) if "\n" not in typed else None
            if name and _is_meant(typed, name) and not text.endswith(("!", "\\"), 0, start):
                yield Unlinked(start, done := start + len(typed), name)
                break


def _is_telling(name: str) -> bool:
    return len(name) > 1 and not name.isdigit()


def _is_meant(typed: str, name: str) -> bool:
    """A lone “will” or “rope” is seldom Will, or the page Rope."""
    return " " in typed or not typed.islower() or name.islower()


def _in_prose(marked: str) -> dict[int, bool]:
    """The numbers that stand in prose, each with whether it is in a table."""
    places: dict[int, bool] = {}
    tokens = PARSER.parse(marked, {"setting": _SETTING, **effort.allowing(marked)})
    for before, block in pairwise(tokens):
        links = 0
        for token in block.children or ():
            links += token.nesting if token.tag == "a" else 0
            if token.type == "text" and not links:
                numbers = map(int, _PLACE.findall(token.content))
                places |= dict.fromkeys(numbers, before.tag in ("td", "th"))
    return places

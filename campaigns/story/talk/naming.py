"""Finding the name that a text begins with, as people type names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.engine.runner.refusals import Refusal
from rules.resolvers.wording import listed
from rules.text import fold, loose

_QUOTED = re.compile(r"""(?:["“„«「]([^"“”«»」\n]+)["“”»」]|['‘](.+?)['’](?!\w))[:,]?""")
_WORD = re.compile(r"\S+")
_MOST_WORDS = 30
_MOST_LISTED = 6
# Fewer letters than this after a name that is already clear are the line's first word, as in
# "/as Old to the hills!", and not the start of "Tom".
_SHORTEST_PART = 3


@dataclass(frozen=True)
class Name:
    text: str
    # What the talk box sends for them, as its `speaker` or its `to`.
    choice: str
    # Of two with one name, someone at hand is meant before someone from an old Scene.
    at_hand: bool = True


def take_name(text: str, names: Sequence[Name], unknown: Callable[[str], str]) -> tuple[str, str]:
    """The choice that the text's first words name, and the rest of it.

    The longest whole name wins. Failing that, the beginning of a name or of a word in one will do.
    """
    if quoted := _QUOTED.match(text):
        phrases = [(quoted[1] or quoted[2], quoted.end())]
    else:
        ends = [word.end() for word in _WORD.finditer(text[:400])][:_MOST_WORDS]
        phrases = [(text[:end], end) for end in ends]
    folded = [(fold(name.text), name) for name in names]
    found = _whole(phrases, folded) or _begun(phrases, folded)
    if found is None:
        raise Refusal(unknown(Truncator(_bare(phrases[0][0])).chars(60)))
    phrase, end, matches = found
    return _only(_bare(phrase), matches), text[end:].lstrip()


Phrases = list[tuple[str, int]]
Folded = list[tuple[str, Name]]
Found = tuple[str, int, list[Name]]


def _bare(phrase: str) -> str:
    return phrase.lstrip("@[").rstrip(":,：、]")


def _whole(phrases: Phrases, folded: Folded) -> Found | None:
    for phrase, end in reversed(phrases):
        wanted = {fold(phrase), fold(_bare(phrase))}
        if matches := [name for text, name in folded if text in wanted]:
            accented = [name for name in matches if loose(name.text) == loose(_bare(phrase))]
            return phrase, end, accented or matches
    return None


def _begun(phrases: Phrases, folded: Folded) -> Found | None:
    found: Found | None = None
    for phrase, end in phrases:
        wanted = fold(_bare(phrase))
        if wanted == "the":
            continue
        last = wanted.rpartition(" ")[2]
        is_clear = found is not None and len({name.choice for name in found[2]}) == 1
        if not wanted or (is_clear and len(last) < _SHORTEST_PART and not last.isdigit()):
            break
        if not (matches := [name for text, name in folded if f" {wanted}" in f" {text}"]):
            break
        found = phrase, end, matches
    return found


def _only(phrase: str, matches: list[Name]) -> str:
    matches = [name for name in matches if name.at_hand] or matches
    if len({name.choice for name in matches}) == 1:
        return matches[0].choice
    texts = sorted({name.text for name in matches})
    if len(texts) == 1:
        raise Refusal(f"More than one is called {texts[0]}. Choose from the list above the box.")
    some = texts if len(texts) <= _MOST_LISTED else [*texts[:_MOST_LISTED], "others"]
    raise Refusal(f"“{phrase}” fits {listed(some)}. Type more of the name.")

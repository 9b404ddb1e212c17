"""Words and quoted phrases, and the order of what they find."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from string import punctuation

from rules import limits
from rules.text import fold

# Punctuation, where `\W` would also split words at the vowel signs of Indic scripts.
_ASCII_MARKS = bytes(range(32)) + punctuation.encode()
_AS_SPACES = bytes.maketrans(_ASCII_MARKS, b" " * len(_ASCII_MARKS))
_OTHER_MARKS = re.compile(
    r"[\x80-\xbf\u060c\u061b\u061f\u0964\u0965\u2000-\u206f\u3001-\u3003\u3008-\u3011]"
)
# A phrase that is still being typed has no closing mark.
_TERM = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]?|(?<!\S)[‘\'](\S[^‘]*?)[’\'](?!\S)|[^\s"“”„«»]+')


def spaced(*parts: str) -> str:
    """Folded words, each between spaces. Parts are two spaces apart, so no phrase spans them."""
    return "".join(f" {_words(each)} " for each in parts)


def _words(text: str) -> str:
    """Bytes are translated many times faster than letters."""
    text = fold(text).encode(errors="replace").translate(_AS_SPACES).decode()
    return " ".join((text if text.isascii() else _OTHER_MARKS.sub(" ", text)).split())


class Fit(IntEnum):
    """How much of a word is found. The best is the lowest."""

    WHOLE = 0
    START = 1
    PART = 2

    def needle(self, words: str) -> str:
        """What a `spaced` text must contain."""
        return (f" {words} ", f" {words}", words)[self]


class Rank(IntEnum):
    """The inside of a name comes after whole words, or "owe" would find Prowess first."""

    THE_NAME = 0
    WORDS_OF_A_NAME = 1
    START_OF_A_NAME = 2
    WHOLE_WORDS = 3
    START_OF_WORDS = 4
    PART_OF_A_NAME = 5
    PART_OF_WORDS = 6


IN_A_NAME = (Rank.WORDS_OF_A_NAME, Rank.START_OF_A_NAME, Rank.PART_OF_A_NAME)
IN_A_TEXT = (Rank.WHOLE_WORDS, Rank.START_OF_WORDS, Rank.PART_OF_WORDS)


@dataclass(frozen=True)
class Term:
    words: str
    quoted: bool = False

    def needle(self, fit: Fit) -> str:
        """What is quoted is found only whole, unless its script puts no spaces between words."""
        return (Fit.WHOLE if self.quoted and max(self.words) < "\u0e00" else fit).needle(self.words)


@dataclass(frozen=True)
class Query:
    """Every term must be found. With none, nothing is."""

    terms: tuple[Term, ...]

    @classmethod
    def parse(cls, typed: str) -> "Query":
        found = ((each[0], each[1] or each[2]) for each in _TERM.finditer(typed))
        terms = (Term(spaced(phrase or word).strip(), bool(phrase)) for word, phrase in found)
        return cls(tuple(term for term in terms if term.words)[: limits.SEARCH_TERMS])

    def __bool__(self) -> bool:
        return bool(self.terms)

    @cached_property
    def words(self) -> list[str]:
        return [word for term in self.terms for word in term.words.split()]

    def fit(self, text: str) -> Fit | None:
        """That of the term which fits a `spaced` text worst."""
        if not (self.terms and self._is_in(text, Fit.PART)):
            return None
        return next(fit for fit in Fit if self._is_in(text, fit))

    def _is_in(self, text: str, fit: Fit) -> bool:
        return all(term.needle(fit) in text for term in self.terms)

    def rank(self, names: Sequence[str], text: str = "") -> Rank | None:
        """All are `spaced`. The terms may be spread over the names and the text."""
        ranks = list(self._ranks_of_names(names))
        if (fit := self.fit("".join([*names, text]))) is not None:
            ranks.append(IN_A_TEXT[fit])
        return min(ranks, default=None)

    def _ranks_of_names(self, names: Iterable[str]) -> Iterable[Rank]:
        for name in names:
            if (fit := self.fit(name)) is not None:
                yield Rank.THE_NAME if name.split() == self.words else IN_A_NAME[fit]

"""The numbers of one row, as people write them: `3`, `01–05`, `96-00`, `11+`, `1, 3 or 5`."""

import re
import unicodedata

# From one number to another, both included.
Span = tuple[int, int]

_NO_END = 10**9
_LONGEST = 200
_DASH = re.compile("[‐-―−⁃﹘~〜]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NUMBER = r"(-?[0-9]{1,6})(?:\.0+)?%?"
_FROM_TO = re.compile(rf"{_NUMBER}(?: ?(?:-|to|through|thru|\.{{2,3}}) ?{_NUMBER})?")
_SIGNED = re.compile(rf"([<>]=?) ?{_NUMBER}")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater))")
_OR_LESS = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))")
_BETWEEN = re.compile(r" ?(?:[,;/、]|(?:, )?(?:\bor\b|\band\b|&)(?= ?[0-9])) ?")


def tidied(typed: str) -> str:
    text = _INVISIBLE.sub("", _DASH.sub("-", unicodedata.normalize("NFKC", _DASH.sub("-", typed))))
    text = text.lower().replace("≤", "<=").replace("≥", ">=").replace("up to", "<=")
    return " ".join(text.split()).strip("().: ")


def spans_of(typed: str, zero: int = 0) -> tuple[Span, ...]:
    """Nothing, if any of it cannot be read. `zero` is what 0 and 00 stand for."""
    if len(typed) > _LONGEST:
        return ()
    pieces = [_piece(each, zero) for each in _BETWEEN.split(tidied(typed)) if each]
    return tuple(span for spans in pieces for span in spans) if all(pieces) else ()


def _piece(text: str, zero: int) -> list[Span]:
    if found := _OR_MORE.fullmatch(text):
        return [(int(found[1]), _NO_END)]
    if found := _OR_LESS.fullmatch(text):
        return [(-_NO_END, int(found[1]))]
    if found := _SIGNED.fullmatch(text):
        sign, number = found[1], int(found[2])
        step = 0 if "=" in sign else 1
        return [(-_NO_END, number - step) if "<" in sign else (number + step, _NO_END)]
    # Two hyphens are a typed dash, except in a range that starts below zero.
    if not (found := _FROM_TO.fullmatch(text if text[0] == "-" else re.sub("-+", "-", text))):
        return []
    low, high = int(found[1]), int(found[2] or found[1])
    if zero and low == 0:
        return [(zero, zero), (1, high)] if high else [(zero, zero)]
    high = high or (zero if low > 0 else 0)
    return [(low, high)] if low <= high else []

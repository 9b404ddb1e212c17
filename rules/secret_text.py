"""`%%Comments%%` and `> [!secret]` blocks: cutting them out of a text, and putting them back.

They count inside code too. Otherwise one stray backtick would be enough to show one.
"""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import attrgetter

from rules import front_matter
from rules.remembering import remembered
from rules.typed_json import Number, SeatId

Span = tuple[int, int]

_MARKER = re.compile(r"%%(?:%(?!%))?")
_COMMENT = re.compile(rf"{_MARKER.pattern}.*?{_MARKER.pattern}", re.DOTALL)
_OPENING = r"(?:[ \t>]|(?:[-*+]|[0-9]{1,9}[.)])[ \t])*"
# A block may also begin a task or a footnote, and Obsidian lets its kind have options.
_BEFORE = r"(?:[^\S\n]|>|(?:[-*+]|[0-9]{1,9}[.)]|\[[ x]\])[ \t]|\[\^[^\s\]]+\]:)*?"
_KIND = r"!secret(?:\|[^\]\n]{0,100})?\]"
_CALLOUT_HEAD = re.compile(rf"^{_BEFORE}>[^\S\n]*\[{_KIND}[-+]?", re.IGNORECASE | re.MULTILINE)
# As in any quotation, a line belongs to it without its ">". A blank line or a heading ends it.
_CALLOUT = re.compile(rf"{_CALLOUT_HEAD.pattern}.*(?:\n(?!#+ )[^\S\n]*\S.*)*", _CALLOUT_HEAD.flags)
_MAY_HAVE_BLOCKS = re.compile(rf"\[(?i:{_KIND})")
_NO_WORDS = re.compile(rf"{_OPENING}(?:#+[ \t]+)?")
_LINE_END = re.compile(r"[^\S\n]*(?:\n|\Z)")
_BLANK_LINES = re.compile(r"(?:[^\S\n]*\n)*")
_PAST_SPACES = re.compile(r"[^ \t]|\Z")
_TO_ESCAPE = re.compile(rf"(?i)%(?=%)|\[(?={_KIND})")
_ESCAPE = re.compile(rf"(?i)\\(?:(?<=%\\)(?=%)|(?<=\[\\)(?={_KIND}))")
# Whether a secret fits a place is judged by this many characters, and other secrets, on each side.
_AROUND, _NEIGHBOURS = 200, 4
_AT = attrgetter("at")


@dataclass(frozen=True)
class Secret:
    # Where it stood in the open text.
    at: Number
    # As typed, with the white space that would have shown where it was.
    text: str
    # The seat of whoever wrote it, where that matters.
    author: SeatId = 0

    @property
    def core(self) -> str:
        return self.text.strip()

    @property
    def block(self) -> str:
        """What can be revealed: a secret block, less any comment in it. Blank for a comment."""
        lines = _COMMENT.sub("", self.core).split("\n")
        text = "\n".join(filter(str.strip, lines)).strip()
        return text if _CALLOUT_HEAD.match(text) else ""

    @property
    def words(self) -> str:
        """Without the marks that make it a secret."""
        text, blocks = _CALLOUT_HEAD.subn("", _MARKER.sub("", self.core))
        if blocks:
            text = re.sub(r"(?m)^[ \t]*> ?", "", text)
        return _unescaped(text).strip()


def split(text: str) -> tuple[str, list[Secret]]:
    """The open text, which reads as if it had never held a secret, and the secrets."""
    text = _without_lone_marker(text)
    spans = _with_white_space(text, _spans(text))
    edges = pairwise([(0, 0), *spans, (len(text), len(text))])
    pieces = [text[start:end] for (_, start), (end, _) in edges]
    kept = "".join(pieces)
    escapes = [found.start() for found in _ESCAPE.finditer(kept)]
    places = (at - bisect_left(escapes, at) for at in accumulate(map(len, pieces)))
    secrets = [Secret(at, text[start:end]) for (start, end), at in zip(spans, places, strict=False)]
    return _unescaped(kept), secrets


@remembered(megabytes=4)  # A handout on show is cut for every seat at every Event.
def cut(text: str) -> str:
    """The Markdown for somebody who may read none of its secrets."""
    return escaped(split(text)[0])


def weave(text: str, secrets: Sequence[Secret]) -> str:
    """The reverse of `split`. A secret that no longer fits its place goes to one nearby."""
    if not secrets or _fit(text, secrets):
        return _woven(text, secrets)
    placed: list[Secret] = []
    for secret in secrets:
        *nearby, last = _places(text, secret)
        insort(placed, next((e for e in nearby if _fits_among(text, placed, e)), last), key=_AT)
    if not _fit(text, placed):
        placed = [_as_paragraph(each, len(text)) for each in secrets]
    return _woven(text, placed)


def escaped(text: str) -> str:
    """Open text, written so that it can neither begin a secret nor end one."""
    return _TO_ESCAPE.sub(r"\g<0>\\", text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub("", text)


def _without_lone_marker(text: str) -> str:
    """Escape an unpaired `%%`: the first that follows a digit, like “50%%”, or else the last."""
    markers = list(_MARKER.finditer(text))
    if len(markers) % 2 == 0:
        return text
    percentages = (each for each in markers[::2] if text[each.start() - 1 : each.start()].isdigit())
    lone = next(percentages, markers[-1])
    return f"{text[: lone.start()]}{escaped(lone[0])}{text[lone.end() :]}"


def _spans(text: str) -> list[Span]:
    """Where a comment and a block overlap, all of both is one secret."""
    markers = list(_MARKER.finditer(text))
    comments = [(a.start(), b.end()) for a, b in zip(markers[::2], markers[1::2], strict=False)]
    blocks = _CALLOUT.finditer(text) if _MAY_HAVE_BLOCKS.search(text) else ()
    spans: list[Span] = []
    for start, end in sorted([*comments, *(each.span() for each in blocks)]):
        if spans and start < spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _with_white_space(text: str, spans: list[Span]) -> list[Span]:
    """A double space, an empty line or an empty bullet would show where a secret was."""
    wide: list[Span] = []
    kept, body = "", front_matter.length(text)
    for start, end in spans:
        done = wide[-1][1] if wide else 0
        start = max(start, done)
        # What follows front matter is the start of a text.
        kept = text[body:start] if done < body <= start else kept + text[done:start]
        left, end = _widened(kept, start - done, text, end)
        kept = _outline(kept[: len(kept) - left])
        wide.append((start - left, end))
    end = len(text)
    for index in reversed(range(len(wide))):
        if text[wide[index][1] : end].strip():
            break
        done = wide[index - 1][1] if index else 0
        start = done + len(text[done : wide[index][0]].rstrip())
        wide[index], end = (start, end), start
    return wide


def _outline(kept: str) -> str:
    """All that `_widened` asks of earlier text: whether its last two lines are empty or blank."""
    return "\n".join(line.strip()[:1] or line[:1] for line in kept.rsplit("\n", 2)[-2:])


def _widened(kept: str, reach: int, text: str, end: int) -> Span:
    """How much a secret takes of the last `reach` characters that were kept, and its new end."""
    above, _, line = kept.rpartition("\n")
    if len(line) <= reach and _NO_WORDS.fullmatch(line) and (rest := _LINE_END.match(text, end)):
        own_paragraph = not above.rpartition("\n")[2].strip()
        blanks = _BLANK_LINES.match(text, rest.end()) if own_paragraph else None
        return len(line), (blanks or rest).end()
    if not line:
        return 0, next(_PAST_SPACES.finditer(text, end)).start()
    if text[end : end + 1] in " \t\n.,;:!?)":
        return min(reach, len(line) - len(line.rstrip(" \t"))), end
    return 0, end


def _woven(text: str, secrets: Sequence[Secret]) -> str:
    parts, done = [], 0
    for secret in sorted(secrets, key=_AT):
        parts += [escaped(text[done : secret.at]), secret.text]
        done = secret.at
    return "".join([*parts, escaped(text[done:])])


def _fit(text: str, secrets: Sequence[Secret]) -> bool:
    again, found = split(_woven(text, secrets))
    return again == text and sorted(s.core for s in found) == sorted(s.core for s in secrets)


def _fits_among(text: str, placed: list[Secret], secret: Secret) -> bool:
    """It reads only what is near, or a long text would be read again for each of its secrets."""
    start, end = max(0, secret.at - _AROUND), secret.at + _AROUND
    at = bisect_right(placed, secret.at, key=_AT)
    near = [*placed[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS], secret]
    # A letter stands for all that lies beyond.
    before, after = "x" * (start > 0), "x" * (end < len(text))
    moved = [replace(e, at=e.at - start + len(before)) for e in near if start <= e.at <= end]
    return _fit(f"{before}{text[start:end]}{after}", moved)


def _places(text: str, secret: Secret) -> Iterator[Secret]:
    """Nearest first. The last, a paragraph of its own at the end, always fits."""
    yield secret
    yield replace(secret, at=_next(text, "\n", secret.at))
    yield replace(secret, at=text.rfind("\n", 0, secret.at) + 1)
    yield _as_paragraph(secret, _next(text, "\n\n", secret.at))
    yield _as_paragraph(secret, len(text))


def _next(text: str, sought: str, start: int) -> int:
    return at if (at := text.find(sought, start)) >= 0 else len(text)


def _as_paragraph(secret: Secret, at: int) -> Secret:
    return replace(secret, at=at, text=f"\n\n{secret.core}")

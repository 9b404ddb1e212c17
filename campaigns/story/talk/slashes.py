"""Reading the commands that a line of talk begins with: /as, /ooc, /w, /me and /roll."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.engine.runner.refusals import Refusal
from campaigns.story.talk.speakers import OUT_OF_CHARACTER
from rules.secret_text import cut
from rules.text import fold

# Keyboards and pastes put invisible marks before a line, and East Asian ones type a wide slash.
_MARKS = r"\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_GAP = rf"[\s{_MARKS}]*"
_COMMAND = re.compile(rf"{_GAP}[/／]([^\W\d_]*){_GAP}")
_DOUBLED = re.compile(rf"{_GAP}[/／](?=[/／])")
_ASTRAY = re.compile(rf"(?im)^[ \t\xa0\u3000{_MARKS}]*[/／\\]w(?:hisper)?\s")
_AMONG_DICE = re.compile(r"[/／]w(?:hisper)?\b", re.IGNORECASE)
_SHORT = {"r": "roll", "whisper": "w"}

# Given the text after a command: the choice that it names, and the rest of the text.
TakeName = Callable[[str], tuple[str, str]]


@dataclass
class Typed:
    # What is said, or for a roll its formula.
    words: str
    speaker: str = ""
    to: str = ""
    acted: bool = False
    rolled: bool = False


def read(text: str, *, speaker: TakeName, listener: TakeName) -> Typed:
    typed = Typed(text)
    while not (typed.rolled or _DOUBLED.match(typed.words)) and (
        found := _COMMAND.match(typed.words)
    ):
        name, rest = fold(found[1]), typed.words[found.end() :]
        _obey(typed, _SHORT.get(name, name), rest, speaker, listener)
    _check(typed)
    if doubled := _DOUBLED.match(typed.words):
        typed.words = typed.words[doubled.end() :]
    return typed


def as_typed(words: str, *, acted: bool) -> str:
    """The text that `read` takes for these words."""
    words = f"/{words.lstrip()}" if _COMMAND.match(words) else words
    return f"/me {words}" if acted else words


def _obey(typed: Typed, name: str, rest: str, speaker: TakeName, listener: TakeName) -> None:
    if name in ("as", "w") and not rest:
        raise Refusal(f"Put a name after /{name}, and then what to say.")
    if (name in ("as", "ooc") and typed.speaker) or (name == "w" and typed.to):
        raise Refusal("A line has one speaker, and a whisper has one listener.")
    match name:
        case "as":
            typed.speaker, rest = speaker(rest)
        case "ooc":
            typed.speaker = OUT_OF_CHARACTER
        case "w":
            typed.to, rest = listener(rest)
        case "me":
            typed.acted = True
        case "roll":
            typed.rolled = True
        case _:
            raise Refusal(
                f"There is no command /{Truncator(name).chars(20)}. Use /me, /ooc, /w, /as or "
                "/roll. To begin a line with a slash, type two: //."
            )
    typed.words = rest


def _check(typed: Typed) -> None:
    if not typed.words:
        what = "roll, such as 2d6+1" if typed.rolled else "say"
        raise Refusal(f"Add what to {what}.")
    astray = _AMONG_DICE if typed.rolled else _ASTRAY
    if not typed.to and astray.search(cut(typed.words)):
        raise Refusal("That looks like a whisper, so nothing was said. Begin the message with /w.")
    if typed.rolled and typed.acted:
        raise Refusal("Use /me or /roll, but not both.")

"""Lines stored by release 0.1.0, which had no kind and kept privacy as the words on the screen.

This is the only code that reads a line's wording. Like a migration, it spells out the stored
values of that release, and must not follow later changes to the wording.
"""

import re
from typing import Any

_PRIVACY = {"": "", "Secret": "directors", "In secret": "until revealed", "Private": "private"}
_WHISPER = re.compile(r"Whisper to .*|\w+s only")
_MARKS_THAT_WERE_KINDS = {
    "scene", "scene ends", "fight", "turn", "fight ends", "game session", "call",
}  # fmt: skip
_SCENE = re.compile(r"(?:In )?Scene ([0-9]{1,9})\.?")


def upgraded(stored: Any) -> Any:
    """A stored line as it would be stored today."""
    try:
        if "kind" in stored:
            return stored
        return stored | _privacy(stored.get("privacy", "")) | _kind(stored)
    except (TypeError, KeyError, AttributeError):
        return stored  # It is from a damaged file, and reading it as a Line will say how.


def _privacy(words: str) -> dict[str, str]:
    if words not in _PRIVACY and _WHISPER.fullmatch(words):
        return {"privacy": "whisper", "whisper": words}
    return {"privacy": _PRIVACY.get(words, "directors")}


def _kind(line: dict[str, Any]) -> dict[str, Any]:
    mark, what = line.get("mark"), line["what"]
    if mark in _MARKS_THAT_WERE_KINDS:
        return {"kind": mark, "mark": ""} | _named(mark, line)
    if mark == "handout":
        return {"kind": "handout", "names": [what]}
    if line.get("quote") and not what:
        return {"kind": "talk"}
    if what.startswith("is now known as "):
        return {"kind": "rename", "names": [what.removeprefix("is now known as ")]}
    if title := what.partition(" the handout ")[2]:
        return {"kind": "handout", "names": [title]}
    return {"kind": "deed"}


def _named(mark: str, line: dict[str, Any]) -> dict[str, Any]:
    """A fight's parties, or the Scene that something ends in."""
    details = line.get("details", ())
    if mark == "fight" and details:
        return {"names": " ".join(details).removesuffix(".").split(" → ")}
    texts = {"scene ends": [line["who"]], "fight ends": details}.get(mark, ())
    found = next(filter(None, map(_SCENE.fullmatch, texts)), None)
    return {"scene_number": int(found[1])} if found else {}

"""The columns by which an Event is found. All are derived from its lines."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from campaigns.engine.lines import SHAPING, Line, LineKind, for_players, search_text
from campaigns.models import CastMember
from rules.typed_json import when_moved

ROLL = "roll"
# The tags of most Events.
ROUTINE = (ROLL, LineKind.TALK, LineKind.CALL, LineKind.TURN)


def index(
    public: Sequence[Line],
    whole: Sequence[Line],
    *,
    let_in: bool,
    own: bool = False,
    starred: bool = False,
) -> dict[str, Any]:
    """The values of an Event's search columns.

    `let_in` means that a Player may read the secret lines, so the Directors' asides are left out of
    the search text. `own` means that this is only their author.
    Tags cover secret lines too: check each line that a tag finds.
    """
    lines = whole or public
    return {
        "text": search_text(public),
        "secret_text": search_text(for_players(whole, own=own) if let_in else whole),
        "tags": "".join(map(stored, sorted({tag for line in lines for tag in tags_of(line)}))),
        "notable": starred or is_notable(lines),
    }


def is_notable(lines: Iterable[Line]) -> bool:
    return any(line.marks for line in lines)


def tags_of(line: Line) -> set[str]:
    """The line's marks, the ids of the members it is about, and any kind that is searched for."""
    tags = line.marks | {str(member) for member in line.about}
    if line.throws:
        tags.add(ROLL)
    if line.is_talk or line.kind in SHAPING:
        tags.add(line.kind)
    return tags


def is_routine(tags: str) -> bool:
    found = {tag for tag in (*ROUTINE, *SHAPING) if stored(tag) in tags}
    return bool(found) and found <= {*ROUTINE}


def stored(tag: str) -> str:
    return f"[{tag}]"


def _move_tags(text: str, move: Any) -> str:
    """Renumber the tags that are numbers, which are the ids of cast members."""
    tags = re.findall(r"\[([^][]*)\]", text)
    moved = (
        str(move.mover.id(CastMember, int(tag))) if re.fullmatch(r"[0-9]{1,15}", tag) else tag
        for tag in tags
    )
    return "".join(map(stored, sorted(moved)))


# An Event's `tags`.
Tags = Annotated[str, when_moved(_move_tags)]

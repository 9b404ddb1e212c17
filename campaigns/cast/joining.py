"""Naming newcomers to the cast, and bringing them on."""

import re
from collections.abc import Iterable
from typing import Any

from campaigns.log.lines import Line
from campaigns.models import CastMember, Scene
from campaigns.runner.play import Play
from campaigns.scenes.casting import bring_on
from campaigns.state import TableState

LONGEST_NAME = 60
MOST_AT_ONCE = 20


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Without the fields that were left blank."""
    return {name: value for name, value in values.items() if value is not None}


def npc_names(
    state: TableState,
    stem: str,
    alias: str,
    count: int,
    scene: Scene | None,
    company: list[CastMember] | None = None,
) -> list[tuple[str, str]]:
    """Each one's true name and alias.

    They are numbered among their `company`, by default the Scene's cast. Counting the whole
    campaign would let a "Goblin 7" betray six that are waiting in an encounter.
    """
    cast = state.cast_of(scene) if scene else state.members
    cast = cast if company is None else company
    names = numbered(stem, count, (each.character.name for each in cast))
    # Counted apart from the true names, whose numbers would give the game away.
    aliases = numbered(alias, count, (each.shown_name for each in cast)) if alias else [""] * count
    return list(zip(names, aliases, strict=True))


def numbered(stem: str, count: int, taken: Iterable[str]) -> list[str]:
    """Numbers go on from the highest in use. One who has no namesake needs none."""
    short = stem[: LONGEST_NAME - 5].rstrip()
    pattern = re.compile(rf"{re.escape(stem[:LONGEST_NAME])}|{re.escape(short)} ([0-9]{{1,3}})")
    used = [int(found[1] or 1) for name in taken if (found := pattern.fullmatch(name))]
    if count == 1 and not used:
        return [stem[:LONGEST_NAME]]
    first = max(used, default=0) + 1
    return [f"{short} {number}" for number in range(first, first + count)]


def enter(play: Play, members: list[CastMember], scene: Scene | None) -> None:
    if scene:
        bring_on(play, scene, members)
    play.log(_entrance(members, on_stage=bool(scene)), about=members)


def _entrance(members: list[CastMember], *, on_stage: bool) -> Line:
    first, last = members[0].shown_name, members[-1].shown_name
    if len(members) == 1:
        return Line(first, "enters" if on_stage else "joins the cast")
    who = f"{first} {'and' if len(members) == 2 else 'to'} {last}"
    return Line(who, "enter" if on_stage else "join the cast")

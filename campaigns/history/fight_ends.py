"""A fight that ends as people leave it. That Event is filed under the Scene that they went to."""

import re
from dataclasses import replace

from campaigns.engine.lines import FIGHT_ENDS, SCENE, SCENE_ENDS, Line
from campaigns.engine.projection.log import EventView

_SCENE = re.compile(r"(?:In )?Scene ([0-9]+)\.?")


def ends_by_leaving(event: EventView) -> list[Line]:
    """Stored Events tell them before or after the new Scene begins, so their order says nothing."""
    moved = any(line.mark in (SCENE, SCENE_ENDS) for line in event.lines)
    ends = (line for line in event.lines if line.mark == FIGHT_ENDS)
    return [line for line in ends if moved or _numbers(line.details)]


def scenes_left(event: EventView) -> list[int]:
    """By number: those that ended, and those that a fight's last line names."""
    ended = tuple(line.who for line in event.lines if line.mark == SCENE_ENDS)
    named = tuple(words for line in ends_by_leaving(event) for words in line.details)
    return _numbers(ended + named)


def without_ends_by_leaving(event: EventView) -> EventView:
    ends = ends_by_leaving(event)
    return replace(event, lines=tuple(line for line in event.lines if line not in ends))


def _numbers(texts: tuple[str, ...]) -> list[int]:
    return [int(found[1]) for text in texts if (found := _SCENE.fullmatch(text))]

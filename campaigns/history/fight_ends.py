"""A fight that ends as people leave it. That Event is filed under the Scene that they went to."""

from dataclasses import replace

from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.log import EventView


def ends_by_leaving(event: EventView) -> list[Line]:
    """The lines that end such fights. They may come before or after the new Scene's line."""
    moved = any(line.kind in (LineKind.SCENE, LineKind.SCENE_ENDS) for line in event.lines)
    ends = (line for line in event.lines if line.kind is LineKind.FIGHT_ENDS)
    return [line for line in ends if moved or line.scene_number]


def scenes_left(event: EventView) -> list[int]:
    """The numbers of the Scenes that ended, or in which a fight ended."""
    ended = [line for line in event.lines if line.kind is LineKind.SCENE_ENDS]
    return [line.scene_number for line in ended + ends_by_leaving(event) if line.scene_number]


def without_ends_by_leaving(event: EventView) -> EventView:
    ends = ends_by_leaving(event)
    return replace(event, lines=tuple(line for line in event.lines if line not in ends))

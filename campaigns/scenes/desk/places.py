"""Where a desk item lies: in a live Scene, in a prepared one, or among what is left over."""

from collections import defaultdict
from typing import Any

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState, remembered
from campaigns.models import DeskItem, PreparedScene, Scene
from campaigns.models.desk import DeskKind
from rules import limits

Place = Scene | PreparedScene


def place_of(state: TableState, item: DeskItem) -> Place | None:
    """None once its Scene has ended or been discarded."""
    live, prepared = _places(state)
    return live.get(item.scene_id or 0) or prepared.get(item.prepared_id or 0)


@remembered
def _places(state: TableState) -> tuple[dict[int, Scene], dict[int, PreparedScene]]:
    live = {scene.pk: scene for scene in state.scenes}
    return live, {each.pk: each for each in state.rows(PreparedScene)}


def items_in(state: TableState, place: Place | None) -> list[DeskItem]:
    """In the Director's order. With no place, those that are left over."""
    return _by_place(state).get(place, [])


@remembered
def _by_place(state: TableState) -> dict[Place | None, list[DeskItem]]:
    found = defaultdict(list)
    for item in sorted(state.rows(DeskItem), key=lambda item: item.position):
        place = place_of(state, item)
        if place or not item.used:
            found[place].append(item)
    return dict(found)


def add(play: Play, place: Place, kind: DeskKind, **columns: Any) -> DeskItem:
    """Put a new item last on a Scene's desk."""
    last = check_room(play.state, place)
    columns |= _lying_in(place, kind)
    return play.create(DeskItem(campaign=play.campaign, kind=kind, position=last + 1, **columns))


def move(play: Play, items: list[DeskItem], place: Place) -> None:
    last = check_room(play.state, place, len(items))
    for position, item in enumerate(items, start=last + 1):
        play.update(item, position=position, **_lying_in(place, item.kind))


def check_room(state: TableState, place: Place, count: int = 1) -> int:
    """Refuse unless this many more fit there. Gives the last position that is taken."""
    items = items_in(state, place)
    if len(items) + count > limits.DESK_ITEMS:
        raise Refusal(f"A Scene's desk holds at most {limits.DESK_ITEMS} things.")
    return items[-1].position if items else 0


def _lying_in(place: Place, kind: str) -> dict[str, Any]:
    """A Director's own text counts as used, so that it stays with its Scene when that ends."""
    scene, prepared = (place, None) if isinstance(place, Scene) else (None, place)
    return {"scene": scene, "prepared": prepared, "used": kind == DeskKind.TEXT}


def bring_along(play: Play, prepared: PreparedScene, scene: Scene) -> None:
    """A reset, so that the Scene stays started if the adding of an item is taken back."""
    for item in items_in(play.state, prepared):
        play.reset(item, scene=scene, prepared=None)


def leave_over(play: Play, prepared: PreparedScene) -> None:
    """For a Scene that will never be played, so that even its Director's own text is kept."""
    for item in items_in(play.state, prepared):
        play.update(item, used=False)


def use(play: Play, item: DeskItem) -> None:
    """Mark the item as used, and file the Event under its Scene."""
    place = place_of(play.state, item)
    if isinstance(place, Scene):
        play.scene = place
    play.reset(item, used=True)

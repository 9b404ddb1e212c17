"""The desk of one Scene, as its Directors see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.mobs import grouped
from campaigns.engine.projection.buttons import Button, asks
from campaigns.engine.projection.scenes import PlaceLink, place_link
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.choices import prepared_scenes
from campaigns.engine.state import TableState
from campaigns.models import PreparedScene, Scene
from campaigns.models.desk import DeskKind
from campaigns.scenes.desk.kinds import KINDS, Face
from campaigns.scenes.desk.places import Place, items_in

# These are read, and stand in the desk's first column. The others are played from the second.
WORDS = (DeskKind.TEXT, DeskKind.PASSAGE, DeskKind.CLUE)


@dataclass(frozen=True)
class ItemView:
    id: int
    kind: str
    used: bool
    # Its Scene is being played, so it offers its one tap.
    live: bool
    # Its Scene has ended or was discarded.
    left_over: bool
    face: Face
    template: str
    edit: str


@dataclass(frozen=True)
class DeskView:
    """Drawn by `campaigns/scenes/desk/desk.html`, as `desk`."""

    # Such as `scene-4` or `prepared-7`.
    key: str
    title: str
    columns: tuple[tuple[ItemView, ...], ...]
    adds: tuple[Button, ...]
    set_at: PlaceLink | None


@dataclass(frozen=True)
class LeftOver:
    """Drawn by `campaigns/scenes/desk/left_over.html`, as `left`."""

    # By the title of the Scene that they were meant for.
    groups: tuple[tuple[str, tuple[ItemView, ...]], ...]
    count: int
    # Their ids, as a button sends them.
    ids: str
    # Where one tap carries them: the newest live Scene, or else the next prepared one.
    scene: int | None
    prepared: int | None
    title: str


def item_views(state: TableState, viewer: Viewer, place: Place | None) -> Iterator[ItemView]:
    kinds, live = KINDS.at(state.campaign), isinstance(place, Scene)
    for item in items_in(state, place):
        kind = kinds.get(item.kind)
        if kind and (face := kind.project(state, viewer, item)):
            yield ItemView(
                item.pk, item.kind, item.used, live, not place, face, kind.template, kind.edit
            )


def desk_view(state: TableState, viewer: Viewer, place: Place) -> DeskView:
    field = "scene" if isinstance(place, Scene) else "prepared"
    items, kinds = list(item_views(state, viewer, place)), KINDS.at(state.campaign)
    columns = (
        tuple(item for item in items if item.kind in WORDS),
        tuple(item for item in items if item.kind not in WORDS),
    )
    joined = (kinds[kind] for kind in DeskKind if kind in kinds)
    where: dict[str, Any] = {field: place.pk}
    adds = (asks(kind.add_label, kind.add, css="btn btn-link", **where) for kind in joined)
    key, set_at = f"{field}-{place.pk}", place_link(state, viewer, place)
    return DeskView(key, place.title, tuple(filter(None, columns)), tuple(adds), set_at)


def _by_origin(
    state: TableState, views: tuple[ItemView, ...]
) -> tuple[tuple[str, tuple[ItemView, ...]], ...]:
    """The state holds no Scene that has ended or was discarded, so their titles are read here."""
    origins: dict[int, tuple[type[Place], int]] = {
        item.pk: (Scene, item.scene_id) if item.scene_id else (PreparedScene, item.prepared_id or 0)
        for item in items_in(state, None)
    }
    titles = {}
    for model in {model for model, _ in origins.values()}:
        ids = {pk for each, pk in origins.values() if each is model}
        for pk, title in model._base_manager.filter(pk__in=ids).values_list("pk", "title"):
            titles[model, pk] = title
    groups = grouped(sorted(views, key=lambda view: origins[view.id][1]), lambda v: origins[v.id])
    return tuple((titles[origins[group[0].id]], tuple(group)) for group in groups)


def left_over(state: TableState, viewer: Viewer) -> LeftOver | None:
    if not (items := tuple(item_views(state, viewer, None))):
        return None
    left = (_by_origin(state, items), len(items), ",".join(str(item.id) for item in items))
    if state.scenes:
        return LeftOver(*left, state.scenes[-1].pk, None, state.scenes[-1].title)
    for prepared, title in prepared_scenes(state, viewer):
        return LeftOver(*left, None, prepared.pk, title)
    return LeftOver(*left, None, None, "")

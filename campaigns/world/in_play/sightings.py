"""The Scenes in which someone was in the Players' sight, under a name that the reader knows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaigns.engine.names import stem
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Event, Meeting, Scene
from campaigns.world.in_play.knowing import Known, names_for
from rules.text import fold


class Sighting(NamedTuple):
    scene_id: int
    # Where they came into sight. None for the Scene's beginning.
    sequence: int | None = None


@dataclass(frozen=True)
class SceneMoment:
    number: int
    title: str
    sequence: int
    place_id: int | None
    # The place's title, if the reader may know it and the Scene's does not hold it already.
    place: str = ""


def meetings(table_id: int) -> QuerySet[Meeting]:
    """Each has `scene_id`, and `told`: its sequence number, if its Event has a public line."""
    event = Event.objects.filter(campaign=table_id, sequence=OuterRef("sequence"))
    return Meeting.objects.filter(campaign=table_id).annotate(
        scene_id=Subquery(event.values("scene")),
        told=Subquery(event.filter(facts__isnull=False).values("sequence")),
    )


def sightings(
    state: TableState, viewer: Viewer, members: Iterable[Known], where: Q
) -> dict[int, list[Sighting]]:
    """By member, oldest first, among the meetings that `where` names. One for each Scene."""
    names = {each.id: names_for(state, viewer, each) for each in members}
    found: dict[int, dict[int, Sighting]] = defaultdict(dict)
    rows = meetings(state.table_id).filter(where).order_by("pk")
    for member, name, scene, told in rows.values_list("member", "name", "scene_id", "told"):  # type: ignore[misc]
        if scene and member in names and _goes_by(name, names[member]):
            found[member].setdefault(scene, Sighting(scene, told))
    return {member: list(by_scene.values()) for member, by_scene in found.items()}


def _goes_by(unnumbered: str, names: frozenset[str] | None) -> bool:
    return names is None or fold(unnumbered) in map(stem, names)


def scene_moments(seen: Collection[Sighting]) -> dict[Sighting, SceneMoment]:
    """Without any in a Scene that was taken back."""
    first_event = Event.objects.filter(scene=OuterRef("pk")).order_by("pk").values("sequence")[:1]
    scenes = Scene.objects.filter(pk__in={each.scene_id for each in seen})
    rows = scenes.values_list("pk", "number", "title", Subquery(first_event), "place")
    begun = {pk: SceneMoment(n, title, began or 1, place) for pk, n, title, began, place in rows}
    return {
        each: replace(scene, sequence=each.sequence or scene.sequence)
        for each in seen
        if (scene := begun.get(each.scene_id))
    }

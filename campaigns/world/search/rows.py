"""The kinds that declare which of their columns are `searched`, and where each is shown."""

from collections.abc import Iterator
from itertools import chain

from django.db.models import Model
from django.urls import reverse

from campaigns.engine.kinds import DECLARED
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Clock, DeskItem, PreparedScene, Scene
from campaigns.scenes.handouts.projection import visible_handouts
from campaigns.story.threads.access import stored_for
from campaigns.story.threads.projection import thread_views
from campaigns.world.journal.mentions import Names
from campaigns.world.search.hits import Findable, Hit, best_first
from characters.sheets.notes import own_notes
from rules.search.marking import bare
from rules.search.query import Query


def searched(viewer: Viewer, row: Model) -> tuple[str, ...]:
    """The words of a row that the viewer sees, without the secrets in them that they do not."""
    texts = (getattr(row, column) for column in DECLARED[type(row)].searched)
    return tuple(bare(viewer.reads(text)) for text in texts if text)


def _at(names: Names, route: str, *ids: int, place: str | None = None) -> str:
    return reverse(route, args=[names.table_id, *ids], fragment=place)


def handouts(names: Names, query: Query) -> Iterator[Hit]:
    viewer = names.viewer
    found = (
        Findable(row.title, "Handout", names.address(row), "scroll-text", searched(viewer, row))
        for row in visible_handouts(names.state, viewer)
    )
    return best_first(query, found)


def threads(names: Names, query: Query) -> Iterator[Hit]:
    return best_first(query, chain(_threads(names), _clocks(names)))


def _threads(names: Names) -> Iterator[Findable]:
    rows = stored_for(names.table_id, names.viewer).order_by("settled", "-pk")
    for view in thread_views(names.state, names.viewer, rows):
        kind = f"{view.kind}, settled" if view.settled else view.kind
        parts = (view.between, view.outcome)
        yield Findable(view.text, kind, _at(names, "thread", view.id), "spool", parts)


def _clocks(names: Names) -> Iterator[Findable]:
    for clock in filter(names.viewer.sees_row, names.state.rows(Clock)):
        route = "table" if clock.on_stage else "prep"
        yield Findable(clock.title, "Clock", _at(names, route), "timer")


def sheet_notes(names: Names, query: Query) -> Iterator[Hit]:
    found = (
        Findable(
            f"Your notes on {names.name(member)}",
            "Private notes",
            _at(names, "sheet", member.pk, place="notes"),
            "pencil",
            (note.text,),
            is_named=False,
        )
        for note in own_notes(names.viewer).order_by("-saved_at")
        if (member := names.members.get(note.member_id))
    )
    return best_first(query, found)


def prep(names: Names, query: Query) -> Iterator[Hit]:
    return best_first(query, chain(_prepared_scenes(names), _desk_items(names)))


def _prepared_scenes(names: Names) -> Iterator[Findable]:
    for row in filter(names.viewer.sees_row, names.state.rows(PreparedScene)):
        address, parts = _at(names, "prep", place=f"prepared-{row.pk}"), searched(names.viewer, row)
        yield Findable(row.title, "Prepared Scene", address, "clapperboard", parts)


def _desk_items(names: Names) -> Iterator[Findable]:
    """Those that are still on a desk, or left over."""
    state = names.state
    for item in filter(names.viewer.sees_row, state.rows(DeskItem)):
        live = next((each for each in state.scenes if each.pk == item.scene_id), None)
        scene: Scene | PreparedScene | None = live or state.find(PreparedScene, item.prepared_id)
        yield Findable(
            scene.title if scene else "Left over from earlier Scenes",
            f"Desk: {item.get_kind_display().lower()}",
            _at(names, "table" if live else "prep", place=f"desk-item-{item.pk}"),
            "book-open",
            searched(names.viewer, item),
            is_named=False,
        )

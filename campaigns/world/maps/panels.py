from dataclasses import dataclass

from django.db.models import Q

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Map, Note, Pin, ShownMap
from campaigns.models.journal import Topic
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import key_of, subjects_of
from campaigns.world.journal.sections import page_section
from campaigns.world.maps import sight
from campaigns.world.maps.pointing import Point, points_on
from campaigns.world.maps.projection import (
    MapHead,
    MapLink,
    MapView,
    map_head,
    map_view,
    maps_under,
)
from campaigns.world.maps.stored import with_pages
from campaigns.world.relations.ends import is_private

_POINTS = "campaigns/world/maps/panels/map_points.html"


@dataclass(frozen=True)
class OnTheTable:
    map: MapView | None = None
    # For a Director: one left with its page, and would come back with it.
    waits: bool = False


@panel("campaigns/world/maps/panels/shown_map.html", "table", "screen")
def _shown(state: TableState, viewer: Viewer, subject: int) -> OnTheTable:
    if row := sight.shown_map(state):
        return OnTheTable(map_view(Names(state, viewer), row, state.rows(Pin)))
    return OnTheTable(waits=viewer.is_director and bool(state.rows(ShownMap)))


@panel("campaigns/world/maps/panels/whole_map.html", "map")
def _whole(state: TableState, viewer: Viewer, subject: int) -> MapView | None:
    row = sight.visible_map(state, viewer, subject)
    return map_view(Names(state, viewer), row, sight.pins_around(row)) if row else None


@panel("campaigns/world/maps/panels/maps.html", "maps")
def _maps(state: TableState, viewer: Viewer, subject: int) -> tuple[MapHead, ...]:
    names = Names(state, viewer)
    return tuple(map_head(names, row) for row in sight.visible_maps(state, viewer))


@dataclass(frozen=True)
class PageMap:
    map: MapView | None = None
    pinned_on: tuple[MapLink, ...] = ()
    # For a Director, on a place that has no map yet: what the dialog knows the page by.
    page_key: str = ""


def _own_map(names: Names, subject: Subject) -> Map | None:
    row = sight.map_of(names.state, page.pk) if (page := names.page_of(subject)) else None
    return row if row and sight.reads(names.viewer, row.note) else None


@page_section("campaigns/world/maps/panels/page_map.html")
def _page_map(names: Names, subject: Subject) -> PageMap | None:
    if row := _own_map(names, subject):
        return PageMap(map_view(names, row, sight.pins_around(row)))
    note_id, member_id = subjects_of(names, subject)
    pins = with_pages(Pin.objects.filter(Q(note=note_id or 0) | Q(member=member_id or 0)))
    pinned_on = maps_under(names, subject, pins)
    is_place = isinstance(subject, Note) and subject.topic == Topic.PLACE
    may_add = is_place and names.viewer.is_director and not is_private(subject)
    page_key = key_of(subject) if may_add else ""
    return PageMap(None, pinned_on, page_key) if pinned_on or page_key else None


@dataclass(frozen=True)
class Points:
    """A panel apart, so that pointing does not send every pin again."""

    map_id: int
    points: tuple[tuple[str, Point], ...]


def _points(viewer: Viewer, row: Map | None) -> Points | None:
    return Points(row.pk, points_on(viewer, row)) if row else None


@panel(_POINTS, "table", "screen")
def _points_at_the_table(state: TableState, viewer: Viewer, subject: int) -> Points | None:
    return _points(viewer, sight.shown_map(state))


@panel(_POINTS, "map")
def _points_on_the_whole(state: TableState, viewer: Viewer, subject: int) -> Points | None:
    return _points(viewer, sight.visible_map(state, viewer, subject))


@page_section(_POINTS)
def _points_in_a_page(names: Names, subject: Subject) -> Points | None:
    return _points(names.viewer, _own_map(names, subject))

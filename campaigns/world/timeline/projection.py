"""The timeline, and a page's date, as one reader sees them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.urls import reverse

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import Dated, Event, PreparedScene, Scene, WorldDate
from campaigns.world.journal.cards import PageCard, page_card
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import key_of
from campaigns.world.journal.sections import page_section
from campaigns.world.relations.ends import is_private, subjects_at
from campaigns.world.timeline.reading import dates_for, end_of, entries_for, entries_of
from rules.art.backdrops.terms import Backdrop
from rules.text import fold

DATES_ON_A_PAGE = 20


@dataclass(frozen=True)
class SceneView:
    id: int
    # A prepared Scene has none.
    number: int
    title: str
    backdrop: Backdrop
    address: str


@dataclass(frozen=True)
class DateView:
    id: int
    words: str
    scenes: tuple[SceneView, ...]
    pages: tuple[PageCard, ...]
    # For a Director: it carries nothing that Players see.
    secret: bool
    # A Scene on it is being played.
    now: bool


@dataclass(frozen=True)
class Timeline:
    directing: bool
    dates: tuple[DateView, ...]
    page: int
    pages: int


@panel("campaigns/world/timeline/dates.html", "timeline")
def _timeline(state: TableState, viewer: Viewer, subject: int) -> Timeline:
    """The subject is the number of the page."""
    page = Paginator(dates_for(state.table_id, viewer), DATES_ON_A_PAGE).get_page(subject or 1)
    dates = tuple(_date_views(Names(state, viewer), list(page)))
    return Timeline(viewer.is_director, dates, page.number, page.paginator.num_pages)


def _date_views(names: Names, dates: Sequence[WorldDate]) -> Iterator[DateView]:
    entries = list(entries_for(names.viewer).filter(date__in=dates))
    scenes, pages = _scenes(names.state, entries), _pages(names, entries)
    shown = {date.pk for date in dates}
    if names.viewer.is_director:
        shown = set(entries_for(AUDIENCE).filter(date__in=dates).values_list("date", flat=True))
    playing = {scene.pk for scene in names.state.scenes}
    now = {entry.date_id for entry in entries if entry.scene_id in playing}
    for date in dates:
        carried = tuple(scenes[date.pk]), tuple(pages[date.pk])
        yield DateView(date.pk, date.words, *carried, date.pk not in shown, date.pk in now)


def _scenes(state: TableState, entries: Sequence[Dated]) -> dict[int, list[SceneView]]:
    """By date: those played in their order, and then those prepared in theirs."""
    found = defaultdict(list)
    date_of = {entry.scene_id: entry.date_id for entry in entries if entry.scene_id}
    told = Event.objects.filter(scene=OuterRef("pk"), undone=False, facts__isnull=False)
    began = Subquery(told.order_by("pk").values("sequence")[:1])
    for scene in Scene.objects.filter(pk__in=date_of).annotate(began=began).order_by("number"):
        address = reverse("table", args=[state.table_id])
        if scene.ended and scene.began:
            place = f"event-{scene.began}"
            address = reverse("moment", args=[state.table_id, scene.began], fragment=place)
        view = SceneView(scene.pk, scene.number, scene.title, scene.backdrop, address)
        found[date_of[scene.pk]].append(view)
    date_of = {entry.prepared_id: entry.date_id for entry in entries if entry.prepared_id}
    for row in sorted(state.among(PreparedScene, date_of), key=lambda row: row.position):
        address = reverse("prep", args=[state.table_id], fragment=f"prepared-{row.pk}")
        found[date_of[row.pk]].append(SceneView(row.pk, 0, row.title, row.backdrop, address))
    return found


def _pages(names: Names, entries: Sequence[Dated]) -> dict[int, list[PageCard]]:
    at = subjects_at(names, [*map(end_of, entries)])
    dated = dict.fromkeys((e.date_id, at[end_of(e)]) for e in entries if end_of(e) in at)
    found = defaultdict(list)
    for date_id, subject in sorted(dated, key=lambda each: fold(names.name(each[1]))):
        found[date_id].append(page_card(names, subject))
    return found


@dataclass(frozen=True)
class PageDate:
    page: str
    directing: bool
    date: int | None
    words: str


@page_section("campaigns/world/timeline/page_date.html")
def _page_date(names: Names, subject: Subject) -> PageDate | None:
    directing = names.viewer.is_director
    for entry in entries_of(names, subject):
        return PageDate(key_of(subject), directing, entry.date_id, entry.date.words)
    return (
        PageDate(key_of(subject), True, None, "") if directing and not is_private(subject) else None
    )

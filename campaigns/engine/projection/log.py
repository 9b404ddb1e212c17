"""The Events that a viewer may read."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.engine.lines import Line, for_players, from_facts
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Event
from rules.text import fold

PAGE = 40


@dataclass(frozen=True)
class EventView:
    sequence: int
    lines: tuple[Line, ...]
    at: datetime
    undone: bool
    revealed: bool
    can_reveal: bool
    can_take_back: bool
    starred: bool
    scene: int | None
    round: int


@dataclass(frozen=True)
class LogPage:
    """Newest first. Paging by sequence number cannot repeat or skip, however the log grows."""

    events: tuple[EventView, ...]
    earlier_than: int | None


def readable(table_id: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign_id=table_id)
    events = events.annotate(is_recorded=Q(changes__isnull=False))  # type: ignore[no-redef]
    return events.defer("changes", "text", "secret_text", "tags").prefetch_related("audience")


def in_on_it(event: Event, viewer: Viewer) -> bool:
    if viewer.is_director and event.for_directors:
        return True
    if not (event.for_directors or viewer.reads_private(event.created_at)):
        return False
    return any(seat.pk == viewer.seat_id for seat in event.audience.all())


def secret_rolls(event: Event) -> list[Line]:
    return [line for line in from_facts(event.secret_facts) if line.throws and not line.is_public]


def whole_telling(event: Event) -> tuple[Line, ...]:
    """The Event's lines, secret ones included."""
    return from_facts(event.secret_facts or event.facts)


def lines_for(event: Event, viewer: Viewer) -> tuple[Line, ...]:
    """The lines of the Event that the viewer may read. It does not check for an undone Event."""
    if not (event.secret_facts and in_on_it(event, viewer)):
        return from_facts(event.facts)
    lines = from_facts(event.secret_facts)
    return lines if viewer.is_director else tuple(for_players(lines))


def event_view(event: Event, viewer: Viewer) -> EventView | None:
    """Only Directors see an undone Event, since showing it may have been the mistake."""
    if event.undone and not viewer.is_director:
        return None
    if not (lines := lines_for(event, viewer)):
        return None
    secret = bool(event.secret_facts) and in_on_it(event, viewer)
    unrevealed = secret and not (event.revealed or event.undone) and bool(secret_rolls(event))
    return EventView(
        sequence=event.sequence,
        lines=lines,
        at=event.created_at,
        undone=event.undone,
        revealed=secret and event.revealed,
        can_reveal=viewer.is_director and unrevealed,
        can_take_back=viewer.is_director and event.can_be_taken_back,
        starred=event.starred,
        scene=event.scene_id,
        round=event.round,
    )


def log_page(table_id: int, viewer: Viewer, *, before: int) -> LogPage:
    events = readable(table_id).filter(matching(viewer), sequence__lt=before)
    found = list(events.order_by("-sequence")[: PAGE + 1])
    views = tuple(view for event in found[:PAGE] if (view := event_view(event, viewer)))
    return LogPage(views, found[PAGE - 1].sequence if len(found) > PAGE else None)


def matching(viewer: Viewer, search: str = "") -> Q:
    """`in_on_it` as a query. Only the telling that the viewer may read is searched."""
    for_directors = Q(seat=viewer.seat_id, event__for_directors=True)
    mine = for_directors | viewer.private("seat", "event__created_at")
    allowed = Q(Exists(Event.audience.through.objects.filter(mine, event=OuterRef("pk"))))
    if viewer.is_director:
        allowed = Q(for_directors=True) | allowed
    public, secret = Q(facts__isnull=False), Q(secret_facts__isnull=False) & allowed
    for word in fold(search).split():
        public &= Q(text__contains=word)
        secret &= Q(secret_text__contains=word)
    return (public | secret) & (Q() if viewer.is_director else Q(undone=False))

"""Threads as one reader sees them, and the panels that list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.paginator import Paginator

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Clock, Thread
from campaigns.story.clocks.projection import ClockView, clock_views
from campaigns.story.threads.access import may_edit, may_settle, open_threads, stored_for
from campaigns.story.threads.sides import Side, between, names_to_tell, sides_of

SETTLED_ON_A_PAGE = 30
PANELS = "campaigns/story/threads/panels"


@dataclass(frozen=True)
class ThreadView:
    id: int
    kind: str
    text: str
    owing: Side
    owed: Side
    secret: bool
    settled: bool
    outcome: str
    may_edit: bool
    may_settle: bool
    clocks: tuple[ClockView, ...]

    @property
    def between(self) -> str:
        return between(self.owing, self.owed)


def thread_view(state: TableState, viewer: Viewer, thread: Thread) -> ThreadView:
    owing, owed = sides_of(state, viewer, thread)
    return ThreadView(
        id=thread.pk,
        kind=thread.get_kind_display(),
        text=thread.text,
        owing=owing,
        owed=owed,
        secret=thread.secret,
        settled=thread.settled,
        outcome=thread.outcome,
        may_edit=may_edit(viewer, thread),
        may_settle=may_settle(state, viewer, thread),
        clocks=clock_views(viewer, (c for c in state.rows(Clock) if c.thread_id == thread.pk)),
    )


def thread_views(
    state: TableState, viewer: Viewer, threads: Iterable[Thread]
) -> tuple[ThreadView, ...]:
    rows = list(threads)
    # One query for everyone who is named, where each thread would make its own.
    state.among(CastMember, {pk for row in rows for pk in (row.owing_id, row.owed_id) if pk})
    return tuple(thread_view(state, viewer, row) for row in rows)


@dataclass(frozen=True)
class Backstage:
    """What only a Director is told of a thread."""

    keeper: str
    # Who owes whom as Players read it, if that differs.
    players_read: str
    has_names_to_tell: bool


def backstage(state: TableState, viewer: Viewer, thread: Thread) -> Backstage | None:
    if not viewer.is_director:
        return None
    keeper = state.seat(thread.keeper_id)
    true, known = (between(*sides_of(state, each, thread)) for each in (viewer, AUDIENCE))
    return Backstage(
        keeper=keeper.name if keeper else "",
        players_read="" if known == true else known or "Nobody is named",
        has_names_to_tell=bool(names_to_tell(state, thread)),
    )


@panel(f"{PANELS}/threads_in_the_wings.html", "table")
@panel(f"{PANELS}/open_threads.html", "home", "wrap_up", "threads")
def _open(state: TableState, viewer: Viewer, subject: int) -> tuple[ThreadView, ...]:
    return thread_views(state, viewer, open_threads(state, viewer))


@dataclass(frozen=True)
class OnASheet:
    member: int
    is_lead: bool
    threads: tuple[ThreadView, ...]


@panel(f"{PANELS}/sheet_threads.html", "sheet")
def _on_a_sheet(state: TableState, viewer: Viewer, subject: int) -> OnASheet | None:
    member = state.find(CastMember, subject)
    if member is None or not viewer.sees(member):
        return None

    def involves(thread: Thread) -> bool:
        sides = sides_of(state, viewer, thread)
        return any(side.member == subject or (side.is_party and member.is_lead) for side in sides)

    theirs = filter(involves, open_threads(state, viewer))
    return OnASheet(subject, member.is_lead, thread_views(state, viewer, theirs))


@dataclass(frozen=True)
class Settled:
    threads: tuple[ThreadView, ...]
    page: int
    pages: int


@panel(f"{PANELS}/settled_threads.html", "threads")
def _settled(state: TableState, viewer: Viewer, subject: int) -> Settled:
    """The subject is the number of the page. The last to be settled come first."""
    rows = stored_for(state.table_id, viewer).filter(settled=True).order_by("-settled_at")
    page = Paginator(rows, SETTLED_ON_A_PAGE).get_page(subject or 1)
    return Settled(thread_views(state, viewer, page), page.number, page.paginator.num_pages)

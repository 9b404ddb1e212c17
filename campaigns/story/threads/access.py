"""Who may read a thread, and who may change it."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import Thread
from campaigns.story.threads.sides import sides_of

GONE = "That thread is no longer there."


def sees(viewer: Viewer, thread: Thread) -> bool:
    return viewer.sees_row(thread) or thread.keeper_id == viewer.seat_id


def stored_for(table_id: int, viewer: Viewer) -> QuerySet[Thread]:
    """`sees` as a query, for settled threads, which are not in the state."""
    seen = Q() if viewer.is_director else Q(secret=False) | Q(keeper=viewer.seat_id)
    return Thread.objects.filter(seen, campaign=table_id)


def open_threads(state: TableState, viewer: Viewer) -> list[Thread]:
    """Newest first."""
    return [each for each in state.rows(Thread)[::-1] if not each.settled and sees(viewer, each)]


def find(state: TableState, viewer: Viewer, thread_id: int | None) -> Thread | None:
    """Open or settled."""
    if thread := state.find(Thread, thread_id):
        return thread if sees(viewer, thread) else None
    return stored_for(state.table_id, viewer).filter(pk=thread_id or 0).first()


def may_edit(viewer: Viewer, thread: Thread) -> bool:
    return viewer.is_director or thread.keeper_id == viewer.seat_id


def may_settle(state: TableState, viewer: Viewer, thread: Thread) -> bool:
    """Also a Player whose Lead is on either side of it, alone or with the party."""
    if may_edit(viewer, thread):
        return True
    own = {lead.pk for lead in state.leads if viewer.plays(lead)}
    return any(side.is_party or side.member in own for side in sides_of(state, viewer, thread))


def _offered(state: TableState, viewer: Viewer) -> Iterator[tuple[Thread, str]]:
    return ((thread, thread.text) for thread in open_threads(state, viewer))


class ThreadField(RowField):
    """Any thread that the viewer may read. Only the open ones are listed."""

    def __init__(self) -> None:
        super().__init__(_offered, missing=GONE)

    def offer(self, state: TableState, viewer: Viewer, chosen: object = ()) -> None:
        super().offer(state, viewer)
        self._state, self._viewer = state, viewer

    def get(self, pk: str) -> Thread | None:
        return find(self._state, self._viewer, whole_number(pk))

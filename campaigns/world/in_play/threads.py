"""The threads that belong on a page."""

import re
from dataclasses import dataclass
from itertools import islice

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Thread
from campaigns.story.threads.access import stored_for
from campaigns.story.threads.moments import moments_of
from campaigns.story.threads.sides import sides_of
from rules.text import fold

MOST_THREADS = 8


@dataclass(frozen=True)
class ThreadLink:
    id: int
    kind: str
    text: str
    secret: bool
    settled: bool
    # The latest moment that moved it, if the reader has read one.
    sequence: int | None


def threads_about(
    state: TableState, viewer: Viewer, names: frozenset[str], member: CastMember | None
) -> tuple[ThreadLink, ...]:
    """Those that use one of these folded names, or that the member is a side of. Open ones first.

    A Character's own open threads are left to the panel that their sheet has for them.
    """
    naming = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names) or "(?!)")
    rows = stored_for(state.table_id, viewer).order_by("settled", "-settled_at", "-pk")

    def belongs(thread: Thread) -> bool:
        if member and _is_a_side(state, viewer, thread, member):
            return thread.settled
        return bool(naming.search(fold(f"{thread.text} {thread.outcome}")))

    return tuple(_link(viewer, each) for each in islice(filter(belongs, rows), MOST_THREADS))


def _is_a_side(state: TableState, viewer: Viewer, thread: Thread, member: CastMember) -> bool:
    if member.is_lead and (thread.owing_is_party or thread.owed_is_party):
        return True
    involved = member.pk in (thread.owing_id, thread.owed_id)
    return involved and any(side.member == member.pk for side in sides_of(state, viewer, thread))


def _link(viewer: Viewer, thread: Thread) -> ThreadLink:
    latest = next((each.sequence for each in reversed(moments_of(viewer, thread))), None)
    kind = thread.get_kind_display()
    return ThreadLink(thread.pk, kind, thread.text, thread.secret, thread.settled, latest)

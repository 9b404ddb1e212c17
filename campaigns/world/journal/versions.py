"""A note's past, as one reader knows it."""

from collections.abc import Iterator
from itertools import groupby, islice

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Note, NoteVersion
from campaigns.models.journal import Audience
from campaigns.world.journal.secrets import Body

Page = Note | NoteVersion
MOST_VERSIONS = 50
_BATCH = 10


def saves(note: Note, viewer: Viewer) -> Iterator[Page]:
    """The saves that changed what this viewer sees of the note, newest first.

    A save that changed only somebody else's secret shows them no version, name or date.
    """
    for _, alike in groupby(_pages(note), key=lambda page: _as_seen(page, viewer)):
        *_, first = alike
        yield first


def _pages(note: Note) -> Iterator[Page]:
    yield note
    rest = versions = note.versions.select_related("editor").order_by("-pk")
    while batch := list(rest[:_BATCH]):
        yield from batch
        rest = versions.filter(pk__lt=batch[-1].pk) if len(batch) == _BATCH else versions.none()


def _as_seen(page: Page, viewer: Viewer) -> object:
    return page.title, page.audience, Body.of(page).read_by(viewer).parts


def readable_versions(note: Note, viewer: Viewer) -> Iterator[NoteVersion]:
    """Sharing a note does not share its secret drafts."""
    for page in islice(saves(note, viewer), 1, None):
        if isinstance(page, NoteVersion) and _may_read(note, page, viewer):
            yield page


def _may_read(note: Note, version: NoteVersion, viewer: Viewer) -> bool:
    if version.audience == Audience.PRIVATE:
        return note.author_id == viewer.seat_id and viewer.reads_private(version.saved_at)
    return version.audience == Audience.SHARED or viewer.is_director

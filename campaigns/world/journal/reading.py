"""Who may read and change which note."""

from django.db.models import Q, QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Ruleset
from campaigns.models import Note
from campaigns.models.journal import Audience
from campaigns.world.journal.versions import saves

ONLY_ME = "Only me"


def readable(table_id: int, viewer: Viewer) -> QuerySet[Note]:
    """The notes that the viewer may read, and so edit, including those in the bin."""
    allowed = Q(audience=Audience.SHARED)
    if viewer.is_director:
        allowed |= Q(audience=Audience.DIRECTORS)
    allowed |= Q(audience=Audience.PRIVATE) & viewer.private("author", "saved_at")
    return Note.objects.filter(allowed, campaign=table_id)


def may_read(viewer: Viewer, note: Note) -> bool:
    """`readable`, for a note that is already in hand."""
    if note.audience == Audience.PRIVATE:
        return note.author_id == viewer.seat_id and viewer.reads_private(note.saved_at)
    return viewer.is_director or note.audience == Audience.SHARED


def may_manage(viewer: Viewer, note: Note) -> bool:
    """Whether they decide who reads it, and may bin it."""
    return viewer.is_director or note.author_id == viewer.seat_id


def audiences_for(viewer: Viewer, note: Note | None) -> list[str]:
    if note and not may_manage(viewer, note):
        return [note.audience]
    # Making it private would take other people's writing from them.
    alone = note is None or note.audience == Audience.PRIVATE or _is_all_theirs(note, viewer)
    offered = {Audience.PRIVATE: alone, Audience.DIRECTORS: viewer.is_director}
    return [each.value for each in Audience if offered.get(each, True)]


def _is_all_theirs(note: Note, viewer: Viewer) -> bool:
    writers = {note.author_id, *(page.editor_id for page in saves(note, viewer))}
    return writers == {viewer.seat_id}


def audience_label(audience: str, ruleset: Ruleset) -> str:
    labels: dict[str, str] = {
        Audience.PRIVATE: ONLY_ME,
        Audience.DIRECTORS: f"{ruleset.director} only",
        Audience.SHARED: "Shared",
    }
    return labels[audience]

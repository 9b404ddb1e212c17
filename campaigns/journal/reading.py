"""Who may read and change which note."""

from django.db.models import Q, QuerySet

from campaigns.models import Note, NoteVersion
from campaigns.models.journal import Audience
from campaigns.projection.viewer import Viewer
from campaigns.rulesets import Ruleset


def _open_to(viewer: Viewer, author: str) -> Q:
    allowed = Q(audience=Audience.SHARED)
    if viewer.is_director:
        allowed |= Q(audience=Audience.DIRECTORS)
    return allowed | (Q(audience=Audience.PRIVATE) & viewer.private(author, "saved_at"))


def readable(table_id: int, viewer: Viewer) -> QuerySet[Note]:
    """Those in the bin too. Whoever may read a note may edit it."""
    return Note.objects.filter(_open_to(viewer, "author"), campaign=table_id)


def readable_versions(note: Note, viewer: Viewer) -> QuerySet[NoteVersion]:
    """Sharing a note does not share its secret drafts."""
    return note.versions.filter(_open_to(viewer, "note__author")).order_by("-pk")


def keeps(viewer: Viewer, note: Note) -> bool:
    """Whether they decide who reads it, and may bin it."""
    return viewer.is_director or note.author_id == viewer.seat_id


def audiences_for(viewer: Viewer, note: Note | None) -> list[str]:
    if note and not keeps(viewer, note):
        return [note.audience]
    # Making it private would take other people's writing from them.
    alone = note is None or note.audience == Audience.PRIVATE or _writers(note) == {viewer.seat_id}
    offered = {Audience.PRIVATE: alone, Audience.DIRECTORS: viewer.is_director}
    return [each.value for each in Audience if offered.get(each, True)]


def _writers(note: Note) -> set[int]:
    return {note.author_id, note.editor_id, *note.versions.values_list("editor", flat=True)}


def audience_label(audience: str, ruleset: Ruleset) -> str:
    labels: dict[str, str] = {
        Audience.PRIVATE: "Only me",
        Audience.DIRECTORS: f"{ruleset.director} only",
        Audience.SHARED: "Shared",
    }
    return labels[audience]

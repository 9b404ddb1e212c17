from django.db.models import Exists, OuterRef, Q

from campaigns.engine.kinds import Secret, Stored
from campaigns.engine.marks import Picture
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import (
    Attachment,
    Mention,
    Note,
    NoteKey,
    NoteText,
    NoteVersion,
    Revelation,
)
from campaigns.models.journal import Audience
from campaigns.world.journal.secrets import Secrets

_ONLY_ME = Q(audience=Audience.PRIVATE)


def _from_drafts_of_others(me: Viewer) -> Q:
    """Mentions that may come from a private draft that `me` cannot read.

    A Mention has no date, so a sealed seat is denied even those of its own drafts.
    """
    from_a_draft = Q(current=False, note__versions__audience=Audience.PRIVATE)
    return from_a_draft if me.sealed_at else from_a_draft & ~Q(note__author=me.seat_id)


def _pictures_of_others(me: Viewer) -> Q:
    """Those that someone else added, and that no page embeds which the Directors may read."""
    in_the_open = Mention.objects.filter(attachment=OuterRef("pk"), current=True)
    embedded = Exists(in_the_open.exclude(note__audience=Audience.PRIVATE))
    return Q(author__isnull=False) & ~me.private("author", "saved_at") & ~Q(embedded)


KINDS = [
    Stored(
        Note,
        Secret(private=lambda me: _ONLY_ME & ~me.private("author", "saved_at")),
        holds={"secrets": Secrets, "picture": Picture},
    ),
    Stored(
        NoteVersion,
        Secret(private=lambda me: _ONLY_ME & ~me.private("note__author", "saved_at")),
        holds={"secrets": Secrets},
    ),
    Stored(Mention, Secret(private=_from_drafts_of_others)),
    Stored(Attachment, Secret(private=_pictures_of_others), holds={"picture": Picture}),
    Stored(NoteKey, Secret()),
    Stored(NoteText, Secret()),
    Stored(Revelation, Secret(open_to_directors=True)),
]

from django.db.models import Q

from campaigns.engine.kinds import Secret, Stored
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Mention, Note, NoteVersion
from campaigns.models.journal import Audience
from campaigns.world.journal.secrets import Secrets

_ONLY_ME = Q(audience=Audience.PRIVATE)


def _from_drafts_of_others(me: Viewer) -> Q:
    """Mentions that may come from a private draft that `me` cannot read.

    A Mention has no date, so a sealed seat is denied even those of its own drafts.
    """
    from_a_draft = Q(current=False, note__versions__audience=Audience.PRIVATE)
    return from_a_draft if me.sealed_at else from_a_draft & ~Q(note__author=me.seat_id)


KINDS = [
    Stored(
        Note,
        Secret(private=lambda me: _ONLY_ME & ~me.private("author", "saved_at")),
        holds={"secrets": Secrets},
    ),
    Stored(
        NoteVersion,
        Secret(private=lambda me: _ONLY_ME & ~me.private("note__author", "saved_at")),
        holds={"secrets": Secrets},
    ),
    Stored(Mention, Secret(private=_from_drafts_of_others)),
]

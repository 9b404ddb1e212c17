"""A preview is a save that is taken back, so it cannot differ from the page that would be saved."""

from dataclasses import replace

from django.db import transaction

from campaigns.engine import locking
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import Seat
from campaigns.models.journal import Audience
from campaigns.world.journal import writing
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.projection import PageText, page_text
from campaigns.world.journal.writing import NoteDraft


def previewed(seat: Seat, note_id: int, draft: NoteDraft, *, as_players: bool) -> PageText:
    """It has no id and no tools, since nothing in it can be rolled on or revealed."""
    writing.read_ahead(draft)
    draft = replace(draft, parent="", audience=Audience.SHARED if as_players else draft.audience)
    with locking.writing():
        names = Names(TableState(seat.campaign), Viewer.of(seat))
        if old := names.pages.filter(pk=note_id).first():
            seen = NoteDraft.of(old, names)
            note = writing.edit_note(seat=seat, note_id=old.pk, draft=draft, seen=seen, insist=True)
        else:
            note = writing.add_note(seat=seat, draft=draft, insist=True)
        text = page_text(Names(names.state, AUDIENCE if as_players else names.viewer), note)
        transaction.set_rollback(True)
    return replace(text, id=0, secrets=())

"""The secret blocks that Players have been told."""

from dataclasses import replace

from django.db.models import Q, QuerySet

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Note, Revelation
from campaigns.world.journal.secrets import Body, may_read, text_for
from rules.secret_text import Secret, weave


def told_to(viewer: Viewer) -> QuerySet[Revelation]:
    """Oldest first. A Director knows of them all."""
    rows = Revelation.objects.order_by("pk")
    return rows if viewer.is_director else rows.filter(Q(seat=None) | Q(seat=viewer.seat_id))


def with_revealed(viewer: Viewer, note: Note, told: list[Revelation]) -> str:
    """The text with the viewer's own secrets, and those that they were told.

    A block that has since been changed or removed comes last, in the words that were told.
    """
    if not told:
        return text_for(viewer, note)
    body, texts = Body.of(note), dict.fromkeys(each.text for each in told)
    here = [
        e if may_read(viewer, e) else replace(e, text=e.text.replace(e.core, e.block))
        for e in body.secrets
        if may_read(viewer, e) or e.block in texts
    ]
    blocks = {each.block for each in here}
    gone = [Secret(len(body.text), f"\n\n{text}") for text in texts if text not in blocks]
    return weave(body.text, [*here, *gone])

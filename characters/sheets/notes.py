"""Private notes. They save as one types, so they are not commands, which each make an Event."""

from django.db.models import QuerySet

from campaigns.engine.locking import locked
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import CastMember, PrivateNote, Seat
from rules import limits


class SavedElsewhere(Exception):
    """Another tab or device has saved `text` since this one last looked."""

    def __init__(self, text: str) -> None:
        self.text = text


def own_notes(viewer: Viewer) -> QuerySet[PrivateNote]:
    return PrivateNote.objects.filter(viewer.private("seat", "saved_at"))


def read_note(*, seat: Seat, member: CastMember) -> str:
    """An unsealed seat may have two notes, from before and during the seal. They read as one."""
    notes = own_notes(Viewer.of(seat)).filter(member=member).order_by("pk")
    return "\n\n".join(note.text for note in notes if note.text)


def write_note(*, seat: Seat, member: CastMember, text: str, seen: str) -> None:
    """`seen` is the text that the writer means to replace."""
    text, seen = _as_typed(text), _as_typed(seen)
    if len(text) > limits.NOTES:
        raise Refusal(f"Notes hold {limits.NOTES:,} characters, and these have {len(text):,}.")
    if "\0" in text:
        raise Refusal("Notes cannot hold a null character.")
    with locked(seat.campaign_id):
        saved = read_note(seat=seat, member=member)
        if saved not in (seen, text):
            raise SavedElsewhere(saved)
        own_notes(Viewer.of(seat)).filter(member=member).delete()
        PrivateNote.objects.create(seat=seat, member=member, text=text)


def _as_typed(text: str) -> str:
    """Line breaks as a browser's text box holds them."""
    return text.replace("\r\n", "\n").replace("\r", "\n")

"""Who sees which map, and what each reader knows a pin by."""

from django.db.models import Q

from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import Map, Note, Pin, ShownMap
from campaigns.world.journal.mentions import Subject, public_name
from campaigns.world.journal.reading import may_read
from campaigns.world.maps.stored import with_pages

PARTY = "The party"
UNNAMED = "Something unnamed"


def reads(viewer: Viewer, note: Note) -> bool:
    return not note.binned and may_read(viewer, note)


def shown_map(state: TableState) -> Map | None:
    """The map on the table. It leaves if its page is binned, or hidden since it was shown."""
    for shown in state.rows(ShownMap):
        row = state.find(Map, shown.map_id)
        if row and not row.note.binned and (shown.insisted or reads(AUDIENCE, row.note)):
            return row
    return None


def sees_map(state: TableState, viewer: Viewer, row: Map) -> bool:
    return reads(viewer, row.note) or row == shown_map(state)


def visible_map(state: TableState, viewer: Viewer, map_id: int) -> Map | None:
    row = state.find(Map, map_id)
    return row if row and sees_map(state, viewer, row) else None


def visible_maps(state: TableState, viewer: Viewer) -> list[Map]:
    rows = (row for row in state.rows(Map) if sees_map(state, viewer, row))
    return sorted(rows, key=lambda row: map_name(viewer, row).casefold())


def map_of(state: TableState, note_id: int) -> Map | None:
    return next(iter(state.among(Map, [note_id], by="note_id")), None)


def map_name(viewer: Viewer, row: Map) -> str:
    return row.note.title if reads(viewer, row.note) else "A map"


def pins_around(row: Map) -> list[Pin]:
    """Those on the map and those that lead to it. The state has them only for the shown map."""
    return list(with_pages(Pin.objects.filter(Q(map=row) | Q(note=row.note_id))).order_by("pk"))


def subject_of(state: TableState, viewer: Viewer, pin: Pin) -> Subject | None:
    """Where the pin leads, if the viewer may know."""
    if pin.note:
        return pin.note if reads(viewer, pin.note) else None
    member = visible_member(state, viewer, pin.member_id) if pin.member_id else None
    if member and member.is_secret and not viewer.is_director:
        return member if pin.known_as == public_name(member) else None
    return member


def pin_name(state: TableState, viewer: Viewer, pin: Pin) -> str:
    if pin.is_party:
        return PARTY
    if pin.label or not (subject := subject_of(state, viewer, pin)):
        return pin.label or UNNAMED
    return subject.title if isinstance(subject, Note) else viewer.name_of(subject)

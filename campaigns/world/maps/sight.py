"""Who sees which map, and what each reader knows a pin by."""

from django.db.models import Q

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Map, Note, Pin, ShownMap
from campaigns.world.journal.mentions import Subject
from campaigns.world.journal.reading import may_read
from campaigns.world.maps.stored import with_pages
from campaigns.world.relations.ends import is_private, is_recognised

PARTY = "The party"
UNNAMED = "Something unnamed"
# Any Director at all.
DIRECTORS = Viewer(seat_id=0, is_director=True)


def reads(viewer: Viewer, note: Note) -> bool:
    """A private page has no map and no pin, since every Director reads of each step."""
    return not (note.binned or is_private(note)) and may_read(viewer, note)


def shown_map(state: TableState) -> Map | None:
    """The map on the table. It leaves if its page is binned, or hidden since it was shown."""
    for shown in state.rows(ShownMap):
        row = state.find(Map, shown.map_id)
        if row and reads(DIRECTORS if shown.insisted else AUDIENCE, row.note):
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
    page = pin.note if pin.note and not pin.note.binned else None
    member_id = pin.member_id or (page.member_id if page else None)
    member = state.find(CastMember, member_id) if member_id else None
    if member and (viewer.is_director or is_recognised(member, pin.known_as)):
        return member
    return page if page and reads(viewer, page) else None


def pin_name(state: TableState, viewer: Viewer, pin: Pin) -> str:
    if pin.is_party:
        return PARTY
    if pin.label or not (subject := subject_of(state, viewer, pin)):
        return pin.label or UNNAMED
    return subject.title if isinstance(subject, Note) else viewer.name_of(subject)

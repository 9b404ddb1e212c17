"""The cast members and seats that a form may offer to a viewer."""

from collections.abc import Callable, Iterator

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Among, Unlisted
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedScene, Scene, Seat
from rules.models import Entry

NOT_YOURS = "That is not a Character that you play."
NOT_IN_CAST = "That Character is not in the cast."
NOT_OFFERED = "That is not on offer at this table."
STARTED = "That Scene has already been started or discarded."


def members(wanted: Callable[[Viewer, CastMember], object], *, offstage: bool = False) -> Among:
    """Leads first, then the NPCs on stage.

    A campaign's NPCs pile up, so while a Scene is open the rest are listed only if `offstage`.
    """

    def among(state: TableState, viewer: Viewer) -> Iterator[tuple[CastMember, str]]:
        for member in _nearest_first(state):
            if viewer.sees(member) and wanted(viewer, member):
                listed = offstage or member.is_lead or state.scene_of(member) or not state.scenes
                label = _label(viewer, member)
                yield member, label if listed else Unlisted(label)

    return among


def _nearest_first(state: TableState) -> Iterator[CastMember]:
    """Leads, then NPCs, with those on stage first. Other NPCs are loaded only if asked for."""
    yield from sorted(state.at_hand, key=lambda each: (not each.is_lead, not state.scene_of(each)))
    yield from (each for each in state.members if not (each.is_lead or state.scene_of(each)))


def _label(viewer: Viewer, member: CastMember) -> str:
    """Picking someone may show them, so a Director should know who is unseen."""
    if not member.hidden:
        return viewer.name_of(member)
    return f"{viewer.name_of(member)} ({'not yet met' if member.in_the_wings else 'hidden'})"


whole_cast = members(lambda viewer, member: True)
anyone = members(lambda viewer, member: member.in_play)
everyone = members(lambda viewer, member: member.in_play, offstage=True)
leads = members(lambda viewer, member: member.is_lead and member.in_play)
playable = members(lambda viewer, member: viewer.acts_for(member) and member.in_play)
editable = members(Viewer.acts_for)


def seats(state: TableState, viewer: Viewer) -> Iterator[tuple[Seat, str]]:
    return ((seat, seat.name) for seat in state.seats)


def offered(model: type[Entry]) -> Among:
    """What the campaign's Packs offer of this kind."""

    def among(state: TableState, viewer: Viewer) -> Iterator[tuple[Entry, str]]:
        return ((entry, state.library.label(entry)) for entry in state.library.offered(model))

    return among


def open_scenes(state: TableState, viewer: Viewer) -> Iterator[tuple[Scene, str]]:
    return ((scene, scene.title) for scene in state.scenes)


def prepared_scenes(state: TableState, viewer: Viewer) -> Iterator[tuple[PreparedScene, str]]:
    """In the Director's order."""
    rows = sorted(state.rows(PreparedScene), key=lambda row: row.position)
    return ((row, row.title) for row in rows if viewer.sees_row(row))

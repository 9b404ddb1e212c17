"""The Respite's own page, and the pointer to it on the table."""

from dataclasses import dataclass

from campaigns.engine.projection.cast import MemberView, member_view
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Downtime
from characters.derived.d20.recovery import picks
from characters.derived.d20.sources import baggage_source
from characters.in_play.d20.state import downtime_of, respite_at, sheet_of
from characters.sheets.afflictions import worded
from rules.models.d20 import Skill


@dataclass(frozen=True)
class Checklist:
    member: MemberView
    can_act: bool
    xp_left: int
    picks: tuple[str, ...]
    # The id and the cause of each piece of Baggage that is still to be described.
    undescribed: tuple[tuple[int, str], ...]
    # The id, name and effects of each piece of Baggage that a Director has yet to agree to.
    unagreed: tuple[tuple[int, str, tuple[str, ...]], ...]
    notes: str
    ready: bool


@dataclass(frozen=True)
class RespiteView:
    directing: bool
    is_open: bool
    place: str = ""
    checklists: tuple[Checklist, ...] = ()
    absent: tuple[MemberView, ...] = ()

    @property
    def ready(self) -> int:
        return sum(each.ready for each in self.checklists)


def _checklist(state: TableState, viewer: Viewer, lead: CastMember, part: Downtime) -> Checklist:
    sheet = sheet_of(state, lead)
    return Checklist(
        member=member_view(state, viewer, lead),
        can_act=viewer.acts_for(lead),
        xp_left=sheet.xp.left,
        picks=tuple(state.library.get(Skill, unlock.skill_id).name for unlock in picks(sheet)),
        undescribed=tuple((each.pk, each.cause) for each in sheet.dossier.baggage if not each.name),
        unagreed=tuple(
            (each.pk, each.name, worded(baggage_source(each).rows, state))
            for each in sheet.dossier.baggage
            if not each.agreed
        ),
        notes=part.notes,
        ready=part.ready,
    )


@panel("campaigns/respites/panels/respite.html", "respite")
def _respite(state: TableState, viewer: Viewer, subject: int) -> RespiteView:
    respite = respite_at(state)
    if respite is None:
        return RespiteView(viewer.is_director, is_open=False)
    mine_first = sorted(state.leads, key=lambda lead: not viewer.plays(lead))
    parts = [(lead, downtime_of(state, lead)) for lead in mine_first]
    return RespiteView(
        directing=viewer.is_director,
        is_open=True,
        place=respite.place,
        checklists=tuple(_checklist(state, viewer, lead, part) for lead, part in parts if part),
        absent=tuple(member_view(state, viewer, lead) for lead, part in parts if not part),
    )


@dataclass(frozen=True)
class RespiteLink:
    place: str
    ready: int
    taking_part: int


@panel("campaigns/respites/panels/respite_pointer.html", "table", "sheet")
def _pointer(state: TableState, viewer: Viewer, subject: int) -> RespiteLink | None:
    respite = respite_at(state)
    if respite is None:
        return None
    parts = [part for lead in state.leads if (part := downtime_of(state, lead))]
    return RespiteLink(respite.place, sum(part.ready for part in parts), len(parts))

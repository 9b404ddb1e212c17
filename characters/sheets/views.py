from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.models import CastMember, Seat
from characters.sheets.notes import SavedElsewhere, read_note, write_note

PLAIN = "text/plain; charset=utf-8"


def _member(state: TableState, seat: Seat, member_id: int) -> CastMember:
    member = visible_member(state, Viewer.of(seat), member_id)
    if member is None:
        raise Http404
    return member


@seated
@require_safe
def sheet(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    state = TableState.snapshot(seat.campaign_id)
    member = _member(state, seat, member_id)
    return render_page(
        request,
        seat,
        "characters/sheets/sheet.html",
        page="sheet",
        subject=member_id,
        state=state,
        member_id=member_id,
        key=f"member:{member_id}",
        is_lead=member.is_lead,
        name=Viewer.of(seat).name_of(member),
        note=read_note(seat=seat, member=member),
    )


@seated
@require_POST
def note(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    """A 409 carries the text that was saved meanwhile."""
    member = _member(TableState(seat.campaign), seat, member_id)
    text, seen = request.POST.get("text", ""), request.POST.get("seen", "")
    try:
        write_note(seat=seat, member=member, text=text, seen=seen)
    except SavedElsewhere as overtaken:
        return HttpResponse(overtaken.text, PLAIN, status=409)
    except Refusal as refusal:
        return HttpResponse(str(refusal), PLAIN, status=refusal.status)
    return HttpResponse(status=204)

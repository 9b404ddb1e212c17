from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.projection.cast import readable_member
from campaigns.projection.viewer import Viewer
from campaigns.state import TableState
from campaigns.table.pages import render_page


@seated
@require_safe
def methods(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    state = TableState.snapshot(seat.campaign_id)
    if readable_member(state, Viewer.of(seat), member_id) is None:
        raise Http404
    template = "campaigns/d20/methods/page.html"
    return render_page(request, seat, template, page="methods", subject=member_id, state=state)

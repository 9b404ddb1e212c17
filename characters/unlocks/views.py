from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.cast import readable_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.models import Seat


@seated
@require_safe
def methods(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    state = TableState.snapshot(seat.campaign_id)
    if readable_member(state, Viewer.of(seat), member_id) is None:
        raise Http404
    template = "characters/unlocks/page.html"
    return render_page(request, seat, template, page="methods", subject=member_id, state=state)

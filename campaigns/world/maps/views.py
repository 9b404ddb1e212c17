from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.engine import pictures
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState
from campaigns.engine.web.access import refusal_notice, seated
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.screens import for_screens_too
from campaigns.models import Map, Seat
from campaigns.world.maps.pointing import PointForm, point
from campaigns.world.maps.sight import map_name, visible_map


def _map_or_404(state: TableState, seat: Seat, map_id: int) -> Map:
    if row := visible_map(state, Viewer.of(seat), map_id):
        return row
    raise Http404


@seated
@require_safe
def maps(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/world/maps/maps.html", page="maps")


@seated
@require_safe
def whole_map(request: HttpRequest, seat: Seat, map_id: int) -> HttpResponse:
    state = TableState.snapshot(seat.campaign_id)
    title = map_name(Viewer.of(seat), _map_or_404(state, seat, map_id))
    template = "campaigns/world/maps/map.html"
    return render_page(
        request, seat, template, page="map", subject=map_id, state=state, title=title
    )


@for_screens_too
@require_safe
def map_picture(request: HttpRequest, seat: Seat, map_id: int, name: str) -> HttpResponse:
    if _map_or_404(TableState(seat.campaign), seat, map_id).picture != name:
        raise Http404
    return pictures.sized_response(request, seat.campaign_id, name)


@seated
@require_POST
def point_at_map(request: HttpRequest, seat: Seat, map_id: int) -> HttpResponse:
    form = PointForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("Point with x and y, each a percentage from 0 to 100.")
        point(seat=seat, map_id=map_id, **form.cleaned_data)
    except Refusal as refusal:
        return refusal_notice(request, str(refusal), status=refusal.status)
    return HttpResponse(status=204)

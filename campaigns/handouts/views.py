from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import pictures
from campaigns.access import seated
from campaigns.handouts.projection import visible_handouts
from campaigns.models import Seat
from campaigns.projection.viewer import Viewer
from campaigns.state import TableState
from campaigns.table.pages import render_page


@seated
@require_safe
def handouts(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/journal/handouts.html", page="handouts")


@seated
@require_safe
def handout_picture(request: HttpRequest, seat: Seat, handout_id: int) -> HttpResponse:
    for handout in visible_handouts(TableState(seat.campaign), Viewer.of(seat)):
        path = pictures.folder(seat.campaign_id) / handout.picture
        if handout.pk == handout_id and path.is_file():
            return HttpResponse(pictures.for_showing(path), "image/webp")
    raise Http404

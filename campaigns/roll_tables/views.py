from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.engine.projection.log import standing_event
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import whole_number
from campaigns.engine.web.partials import table_context
from campaigns.models import Seat


@seated
@require_GET
def rolled(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A roll's lines, for a page that has no story in sight. Nothing, once it is taken back."""
    sequence = whole_number(request.GET.get("sequence")) or 0
    if not (found := standing_event(seat.campaign_id, Viewer.of(seat), sequence)):
        return HttpResponse(status=204)
    _, view = found
    context = {"event": view, **table_context(seat.campaign)}
    return render(request, "campaigns/roll_tables/rolled.html", context)

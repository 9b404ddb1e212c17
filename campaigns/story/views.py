from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.engine.projection.log import log_page
from campaigns.engine.projection.viewer import Viewer, viewer_for
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import whole_number
from campaigns.engine.web.partials import table_context
from campaigns.models import Seat


@seated
@require_GET
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The next page of the story beside the table."""
    before = whole_number(request.GET.get("before")) or seat.campaign.sequence + 1
    page = request.GET.get("page", "")
    log = log_page(seat.campaign_id, viewer_for(page, Viewer.of(seat)), before=before)
    context = {"log": log, "page": page, **table_context(seat.campaign)}
    return render(request, "campaigns/story/page.html", context)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import seated
from campaigns.d20.respites.rest import preview_rest
from campaigns.models import Seat
from campaigns.projection.viewer import Viewer
from campaigns.table.pages import render_page


@seated
@require_safe
def respite(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/d20/respites/page.html", page="respite")


@seated
@require_safe
def rest_preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Asked again whenever the dialog's choice changes, since companions affect one another."""
    forecasts = preview_rest(seat.campaign_id, Viewer.of(seat), request.GET.getlist("members"))
    return render(request, "campaigns/d20/respites/forecasts.html", {"forecasts": forecasts})

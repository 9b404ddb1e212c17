from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.web.access import directing
from campaigns.engine.web.pages import render_page
from campaigns.models import Seat


@directing
@require_safe
def prep(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/scenes/prep/prep.html", page="prep")

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import directing
from campaigns.models import Seat
from campaigns.table.pages import render_page


@directing
@require_safe
def prep(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/prep/prep.html", page="prep")

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.table.pages import render_page


@seated
@require_safe
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/cast.html", page="cast")

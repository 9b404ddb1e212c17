from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.models import Seat


@seated
@require_safe
def cast(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render_page(request, seat, "campaigns/scenes/cast/cast.html", page="cast")

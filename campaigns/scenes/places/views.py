from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.engine.web.access import directing
from campaigns.engine.web.pages import search_words
from campaigns.models import Seat
from campaigns.scenes.places.choosing import labels, offered
from campaigns.scenes.places.lending import is_shared


@directing
@require_safe
def suggest_places(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = offered(seat.campaign_id, search_words(request, "place"))
    options = zip(labels(seat.campaign_id, found), map(is_shared, found), strict=True)
    return render(request, "campaigns/scenes/places/options.html", {"options": options})

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import seated
from campaigns.live.reader import Follower, Reader
from campaigns.models import Seat


@seated
@require_GET
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The stream where there is no ASGI route, as under `runserver`: one round, then reconnect."""
    (delivery,) = Reader(seat.campaign_id).read([Follower.of(request, seat)])
    return HttpResponse(delivery, content_type="text/event-stream; charset=utf-8")

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.models import Note, Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.links.finding import find


@seated
@require_safe
def follow(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = request.GET.get("name", "")
    found = find(Names(TableState(seat.campaign), Viewer.of(seat)), name)
    if found is None:
        return redirect(reverse("new_note", args=[seat.campaign_id], query={"title": name}))
    route = "journal_note" if isinstance(found, Note) else "sheet"
    return redirect(route, seat.campaign_id, found.pk)

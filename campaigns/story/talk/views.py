from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.engine.projection.log import readable
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.models import Seat
from campaigns.story.talk.changing import rights
from campaigns.story.talk.listeners import listener_names
from campaigns.story.talk.speakers import speaker_names

# The Up arrow looks this many Events back.
LOOKS_BACK = 1_000


@seated
@require_GET
def talk_names(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The names that may follow /as and /w. The page narrows them: no address holds typing."""
    viewer = Viewer.of(seat)

    def names(state: TableState) -> dict[str, list[tuple[str, str]]]:
        lists = {"as": speaker_names(state, viewer), "w": listener_names(state, viewer)}
        return {key: [(each.text, each.choice) for each in found] for key, found in lists.items()}

    return JsonResponse(TableState.consult(seat.campaign_id, names))


@seated
@require_GET
def last_line(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Leads to the dialog that edits the seat's last line."""
    recent = readable(seat.campaign_id).filter(sequence__gt=seat.campaign.sequence - LOOKS_BACK)
    said = recent.filter(seat=seat, command="say").order_by("-sequence").iterator(20)
    last = next((event.sequence for event in said if rights(event, Viewer.of(seat)).own), "")
    return redirect(f"{reverse('do', args=[seat.campaign_id, 'edit_line'])}?sequence={last}")

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page, whole_number
from campaigns.engine.web.partials import table_context
from campaigns.models import Seat
from campaigns.story.threads.access import find
from campaigns.story.threads.moments import moments_of
from campaigns.story.threads.projection import backstage, thread_view


@seated
@require_safe
def threads(request: HttpRequest, seat: Seat) -> HttpResponse:
    number = whole_number(request.GET.get("page")) or 1
    template = "campaigns/story/threads/threads.html"
    return render_page(request, seat, template, page="threads", subject=number, number=number)


@seated
@require_safe
def thread(request: HttpRequest, seat: Seat, thread_id: int) -> HttpResponse:
    """One thread with its moments, as a dialog. A secret one is drawn as one that is gone."""
    viewer = Viewer.of(seat)

    def draw(state: TableState) -> HttpResponse:
        context = table_context(seat.campaign)
        if row := find(state, viewer, whole_number(str(thread_id))):
            context["thread"] = thread_view(state, viewer, row)
            context["backstage"] = backstage(state, viewer, row)
            context["moments"] = moments_of(viewer, row)
        return render(request, "campaigns/story/threads/opened.html", context)

    return TableState.consult(seat.campaign_id, draw)

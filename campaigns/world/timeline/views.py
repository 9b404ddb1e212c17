from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page, whole_number
from campaigns.models import Seat
from campaigns.world.timeline.order import earlier_than
from campaigns.world.timeline.projection import DATES_ON_A_PAGE
from campaigns.world.timeline.reading import dates_for


@seated
@require_safe
def timeline(request: HttpRequest, seat: Seat) -> HttpResponse:
    """`?date=` opens the page that has that date, and treats a secret one as one that is gone."""
    number = whole_number(request.GET.get("page")) or 1
    dates = dates_for(seat.campaign_id, Viewer.of(seat))
    if (pk := whole_number(request.GET.get("date"))) and (date := dates.filter(pk=pk).first()):
        number = dates.filter(earlier_than(date)).count() // DATES_ON_A_PAGE + 1
    template = "campaigns/world/timeline/timeline.html"
    return render_page(request, seat, template, page="timeline", subject=number)

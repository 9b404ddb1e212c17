from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page, search_words, whole_number
from campaigns.engine.web.partials import render, table_context
from campaigns.models import Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.search.results import SOURCES, Source, results
from rules import limits
from rules.search.query import Query

ON_A_PAGE = 10
IN_THE_FINDER = 8


def _sources(seat: Seat) -> dict[str, Source]:
    return {
        key: each for key, each in SOURCES.items() if seat.is_director or not each.directors_only
    }


@seated
@require_safe
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState.snapshot(seat.campaign_id)
    typed, sources = search_words(request), _sources(seat)
    within = request.GET.get("in", "")
    chosen = [sources[within]] if within in sources else list(sources.values())
    last = limits.SEARCH_HITS // ON_A_PAGE
    number = min(whole_number(request.GET.get("page")) or 1, last)
    names, start = Names(state, Viewer.of(seat)), (number - 1) * ON_A_PAGE
    found, has_more = results(names, Query.parse(typed), chosen, start, ON_A_PAGE)
    return render_page(
        request,
        seat,
        "campaigns/world/search/search.html",
        state=state,
        typed=typed,
        results=found,
        sources=sources,
        within=within if within in sources else "",
        previous=number - 1,
        next=number + 1 if has_more and number < last else 0,
        cut_short=has_more and number == last,
    )


@seated
@require_safe
def quick(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The list in the finder, for static/js/finder.js."""
    typed, sources = search_words(request), list(_sources(seat).values())
    names = Names(TableState.snapshot(seat.campaign_id), Viewer.of(seat))
    found, has_more = results(names, Query.parse(typed), sources, 0, IN_THE_FINDER)
    context = {"typed": typed, "results": found, "has_more": has_more}
    context |= table_context(seat.campaign)
    return HttpResponse(render("campaigns/world/search/quick.html", context))

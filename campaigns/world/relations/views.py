from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.partials import table_context
from campaigns.models import Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.picking import by_key, key_of
from campaigns.world.relations.projection import relation_views
from campaigns.world.relations.reading import ties_at

ON_A_PAGE = 30


@seated
@require_safe
def all_relations(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The relations `of` one page, in a dialog. A secret page is drawn as one that is gone."""

    def draw(state: TableState) -> HttpResponse:
        names, context = Names(state, Viewer.of(seat)), table_context(seat.campaign)
        if subject := by_key(names, request.GET.get("of", "")):
            page = Paginator(ties_at(names, [subject]), ON_A_PAGE).get_page(request.GET.get("page"))
            context |= {"of": key_of(subject), "page": page, "directing": seat.is_director}
            context["listed"] = relation_views(names, subject, page)
        return render(request, "campaigns/world/relations/all.html", context)

    return TableState.consult(seat.campaign_id, draw)

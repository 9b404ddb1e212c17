from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.models import Seat
from characters.builder.builders import BUILDERS
from characters.builder.leads import under_construction


@seated
@require_safe
def builder(request: HttpRequest, seat: Seat, member_id: int) -> HttpResponse:
    """With no `step`, it resumes at the first one where nothing has been chosen."""
    state = TableState.snapshot(seat.campaign_id)
    member = under_construction(state, Viewer.of(seat), member_id)
    if member is None:
        return redirect("sheet", seat.campaign_id, member_id)
    step, rules = request.GET.get("step"), BUILDERS.at(state.campaign)
    if step not in rules.step_names:
        steps = rules.steps(state, member)
        names = [each.name for each in steps if not each.done] or [each.name for each in steps]
        step = names[0] if names else rules.step_names[0]
    template, page = "characters/builder/page.html", f"builder_{step}"
    return render_page(request, seat, template, page=page, subject=member_id, state=state)

"""The Director's Seats page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.engine.rulesets import ruleset_of
from campaigns.engine.web.access import directing
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.plain_forms import reporting
from campaigns.models import Seat
from campaigns.tables.seats import changes
from campaigns.tables.seats.browser import hold_new_link
from campaigns.tables.seats.sharing import shared_url, show_link


@directing
@require_safe
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    invite = "" if campaign.archived else shared_url(request, "join", campaign.invite)
    return render_page(
        request, seat, "campaigns/tables/seats/seats.html", page="seats", invite=invite
    )


@directing
@require_POST
def rotate_invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    with reporting(request):
        changes.rotate_invite(actor=seat)
        messages.success(request, "Here is the new invite. The old one no longer works.")
    return redirect("seats", seat.campaign_id)


@directing
@require_POST
def reissue_link(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    with reporting(request):
        target, token = changes.reissue_link(actor=seat, seat_id=seat_id)
        if target == seat:
            hold_new_link(request, target, token)
            return redirect("my_seat", seat.campaign_id)
        show_link(request, token, f"New link for {target.name}")
    return redirect("seats", seat.campaign_id)


@directing
@require_POST
def remove_seat(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    with reporting(request):
        target = changes.remove_seat(actor=seat, seat_id=seat_id)
        if target == seat:
            return redirect("home")
        messages.success(
            request,
            f"{target.name} no longer has a seat. To keep them from joining again, "
            "replace the invite.",
        )
    return redirect("seats", seat.campaign_id)


@directing
@require_POST
def set_role(request: HttpRequest, seat: Seat, seat_id: int, directs: bool) -> HttpResponse:
    with reporting(request):
        target = changes.set_role(actor=seat, seat_id=seat_id, directs=directs)
        if target == seat:
            return redirect("table", seat.campaign_id)
        role = ruleset_of(seat.campaign).director if directs else "Player"
        messages.success(request, f"{target.name} is now a {role}.")
    return redirect("seats", seat.campaign_id)

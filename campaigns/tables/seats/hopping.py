"""Switching between a demo's seats in one browser, among those whose links it has opened."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.web.access import seated, set_preview
from campaigns.engine.web.plain_forms import form_page
from campaigns.models import Seat
from campaigns.tables.seats.browser import DEMO_LINKS, hold, remember_demo_seats
from campaigns.tables.seats.demo_links import printed_seats


def every_seat_token() -> str:
    """The token of one link that opens every demo seat whose printed link still works."""
    return salted_hmac("every demo seat", "", algorithm="sha256").hexdigest()[:32]


def seats_to_hop_to(request: HttpRequest, seat: Seat) -> list[Seat]:
    if not seat.campaign.demo:
        return []
    links = list(request.session.get(DEMO_LINKS, {}).values())
    others = seat.campaign.seats.filter(removed=False, link_hash__in=links).exclude(pk=seat.pk)
    return list(others.order_by("pk"))


@never_cache
@form_page
def every_demo_seat(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, every_seat_token()):
        return render(request, "campaigns/tables/seats/dead_link.html", status=404)
    seats = [seat for seat, _ in printed_seats()]
    if chosen := _chosen(request, seats):
        remember_demo_seats(request, seats)
        return _sit(request, chosen)
    return render(request, "campaigns/tables/seats/every_demo_seat.html", {"seats": seats})


@seated
@require_POST
def hop(request: HttpRequest, seat: Seat) -> HttpResponse:
    if chosen := _chosen(request, [seat, *seats_to_hop_to(request, seat)]):
        return redirect("table", seat.campaign_id) if chosen == seat else _sit(request, chosen)
    messages.error(request, "This browser has no working link to that seat.")
    return redirect("table", seat.campaign_id)


def _chosen(request: HttpRequest, seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if str(seat.pk) == request.POST.get("seat")), None)


def _sit(request: HttpRequest, seat: Seat) -> HttpResponse:
    hold(request, seat)
    set_preview(request, seat.campaign_id, None)
    return redirect("table", seat.campaign_id)

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, get_script_prefix, resolve, reverse
from django.views.decorators.http import require_POST

from campaigns.engine.runner import wording
from campaigns.engine.web.access import in_own_seat, players_beside, set_preview
from campaigns.engine.web.htmx import HtmxRequest
from campaigns.engine.web.pages import render_page, whole_number
from campaigns.engine.web.partials import table_context
from campaigns.engine.web.plain_forms import form_page
from campaigns.models import Seat


@in_own_seat
@form_page
def view_as(request: HtmxRequest, seat: Seat) -> HttpResponse:
    if not seat.is_director:
        raise PermissionDenied(wording.directors_only(seat.campaign))
    players = players_beside(seat)
    if request.method != "POST":
        context: dict[str, Any] = {"players": list(players), "next": request.GET.get("next", "")}
        if not request.htmx:
            return render_page(request, seat, "campaigns/tables/preview/page.html", **context)
        context |= table_context(seat.campaign)
        return render(request, "campaigns/tables/preview/dialog.html", context)
    player = players.filter(pk=whole_number(request.POST.get("seat")) or 0).first()
    if player is None:
        messages.error(request, "That Player is not at this table.")
        return redirect("view_as", seat.campaign_id)
    set_preview(request, seat.campaign_id, player)
    return redirect(_way_back(request, seat, as_player=True))


@in_own_seat
@require_POST
def stop_viewing(request: HttpRequest, seat: Seat) -> HttpResponse:
    set_preview(request, seat.campaign_id, None)
    return redirect(_way_back(request, seat, as_player=False))


def _way_back(request: HttpRequest, seat: Seat, *, as_player: bool) -> str:
    """The page that the button was on, or the table if that page would only refuse."""
    table, address = reverse("table", args=[seat.campaign_id]), request.POST.get("next", "")
    if not (address.startswith(table) and address.isprintable()):
        return table
    try:
        found = resolve("/" + urlsplit(address).path.removeprefix(get_script_prefix()))
    except Resolver404:
        return table
    closed = as_player and hasattr(found.func, "for_directors")
    return table if closed or found.url_name == "view_as" else address

"""Render a table page from the projection, ready for its stream to take over."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.engine.projection.panels import panels, query_of
from campaigns.engine.projection.viewer import AUDIENCE, Viewer, viewer_for
from campaigns.engine.state import TableState
from campaigns.engine.web.drafts import seat_owner
from campaigns.engine.web.partials import render_panel, table_context
from campaigns.engine.web.receipts import checksum, receipt
from campaigns.models import Seat
from rules import limits

LONGEST_SEARCH = 200


def render_page(
    request: HttpRequest,
    seat: Seat,
    template: str,
    /,
    *,
    page: str = "frame",
    subject: int = 0,
    state: TableState | None = None,
    **context: Any,
) -> HttpResponse:
    """The template extends `campaigns/engine/frame.html`."""
    state = state or TableState.snapshot(seat.campaign_id)
    table_id, sequence = state.campaign.pk, state.campaign.sequence
    drawn = panels(state, Viewer.of(seat), page, subject)
    for_audience = viewer_for(page, Viewer.of(seat)) == AUDIENCE
    html = {each.name: render_panel(state.campaign, each, for_audience) for each in drawn}
    place = {"page": page, "subject": int(subject), "after": sequence}
    place |= {"asked": asked} if (asked := query_of(subject)) else {}
    query = urlencode({**place, "seat": seat.pk, "role": role_of(seat)})
    frame = {
        **table_context(state.campaign, for_audience=for_audience),
        "campaign_name": state.campaign.name,
        "directing": seat.is_director,
        "draft_owner": seat_owner(seat),
        "limits": limits,
        "notes_stayed_behind": seat.notes_stayed_behind and not seat.previewer,
        "seat_name": seat.name,
        "stream_url": f"{reverse('stream', args=[table_id])}?{query}",
        "panels": html,
        "receipt": receipt({name: checksum(each) for name, each in html.items()}),
    }
    return render(request, template, context | frame)


def role_of(seat: Seat) -> str:
    """A page drawn for one role must be loaded afresh for another."""
    return ("director" if seat.is_director else "player") + ("-sealed" if seat.sealed_at else "")


def search_words(request: HttpRequest, name: str = "q") -> str:
    return request.GET.get(name, "").replace("\0", "").strip()[:LONGEST_SEARCH]


def whole_number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else None

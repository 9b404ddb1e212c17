"""What `#desk-open` shows. static/js/opening.js asks for it again when the stamp changes."""

from typing import Any
from zlib import crc32

from django.db.models import Count, Max, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.engine.projection.cast import member_view
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.access import directing
from campaigns.engine.web.pages import search_words, whole_number
from campaigns.engine.web.partials import render, table_context
from campaigns.models import CastMember, Handout, Note, Seat
from campaigns.scenes.handouts.projection import handout_view
from campaigns.scenes.personas.panels import persona_view
from campaigns.tables.opening import finding
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.projection import backlinks, note_view
from campaigns.world.journal.reading import readable
from campaigns.world.links.finding import find
from rules.markdown.headings import heading_id


def _draw(seat: Seat, template: str, **context: Any) -> HttpResponse:
    name = f"campaigns/tables/opening/{template}.html"
    return HttpResponse(render(name, context | table_context(seat.campaign)))


def _stamp(seat: Seat) -> str:
    """It changes with every Event, and with every note that this seat may read."""
    notes = readable(seat.campaign_id, Viewer.of(seat))
    summary = notes.aggregate(Max("saved_at"), Count("id"), bin=Sum("id", filter=Q(binned=True)))
    return f"{seat.campaign.sequence}-{crc32(repr(summary).encode()):x}"


@directing
@require_safe
def stamp(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(_stamp(seat), content_type="text/plain")


@directing
@require_safe
def opened(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Takes the id of a `member`, a `note` or a `handout`, or a link's `name` and `heading`."""
    viewer, name, now = Viewer.of(seat), request.GET.get("name", ""), _stamp(seat)
    ids = (whole_number(request.GET.get(each)) or 0 for each in ("member", "note", "handout"))
    member_id, note_id, handout_id = ids
    heading = search_words(request, "heading")

    def show(state: TableState) -> HttpResponse:
        named = find(Names(state, viewer), name) if name else None
        member = named if isinstance(named, CastMember) else state.find(CastMember, member_id)
        if member:
            return _draw(
                seat,
                "member",
                stamp=now,
                member=member_view(state, viewer, member),
                persona=persona_view(state, viewer, member.pk),
                notes=backlinks(Names(state, viewer), member=member.pk),
            )
        if view := note_view(state, viewer, named.pk if isinstance(named, Note) else note_id):
            return _draw(seat, "note", stamp=now, view=view, place=heading_id("note", heading))
        if handout := named if isinstance(named, Handout) else state.find(Handout, handout_id):
            shown = handout_view(state, viewer, handout)
            place = heading_id(f"handout-{handout.pk}", heading)
            return _draw(seat, "handout", stamp=now, handout=shown, place=place)
        return _draw(seat, "missing", stamp=now, name=name, asked=request.GET.urlencode())

    return TableState.consult(seat.campaign_id, show)


@directing
@require_safe
def finder(request: HttpRequest, seat: Seat) -> HttpResponse:
    """With `q`, only the list. Without, the box too, and what is `recent`."""
    state, viewer, typed = TableState(seat.campaign), Viewer.of(seat), search_words(request)
    if typed:
        found = finding.matching(state, viewer, typed)
    else:
        found = finding.recent(state, viewer, request.GET.get("recent", "").split(","))
    template = "found" if "q" in request.GET else "finder"
    return _draw(seat, template, found=found, typed=typed, recent=request.GET.get("recent", ""))

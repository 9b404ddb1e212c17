"""What `#desk-open` shows. static/js/opening.js asks for it again when the stamp changes."""

from typing import Any
from urllib.parse import urlsplit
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
from campaigns.world.journal.backlinks import backlinks
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.projection import find as find_note
from campaigns.world.journal.projection import note_view
from campaigns.world.journal.reading import readable
from campaigns.world.links.finding import find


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
    viewer, name, now = Viewer.of(seat), search_words(request, "name"), _stamp(seat)
    heading = search_words(request, "heading")

    def show(state: TableState) -> HttpResponse:
        names = Names(state, viewer)
        found = find(names, name) if name else _by_id(request, names)
        template, context = _page(names, found)
        # The id that a link's heading has in the text, for the desk to scroll to.
        place = urlsplit(names.address(found, heading)).fragment if found and heading else ""
        asked = request.GET.urlencode()
        return _draw(seat, template, stamp=now, name=name, place=place, asked=asked, **context)

    return TableState.consult(seat.campaign_id, show)


def _by_id(request: HttpRequest, names: Names) -> CastMember | Note | Handout | None:
    ids = {kind: whole_number(request.GET.get(kind)) for kind in ("member", "handout", "note")}
    return (
        names.state.find(CastMember, ids["member"])
        or names.state.find(Handout, ids["handout"])
        or find_note(names.state, names.viewer, ids["note"] or 0)
    )


def _page(names: Names, found: CastMember | Note | Handout | None) -> tuple[str, dict[str, Any]]:
    """A template, and what it draws."""
    state, viewer = names.state, names.viewer
    if isinstance(found, Note):
        found = names.one(found)
    if isinstance(found, CastMember):
        page = names.page_of(found)
        return "member", {
            "member": member_view(state, viewer, found),
            "persona": persona_view(state, viewer, found.pk),
            "view": page and note_view(state, viewer, page.pk),
            "mentioned": backlinks(names, found),
        }
    if isinstance(found, Handout):
        return "handout", {"handout": handout_view(state, viewer, found)}
    view = found and note_view(state, viewer, found.pk)
    if not (found and view):
        return "missing", {}
    return "note", {"view": view, "mentioned": backlinks(names, found)}


@directing
@require_safe
def finder(request: HttpRequest, seat: Seat) -> HttpResponse:
    """With `q`, only the list. Without, the box too, and what is `recent`."""
    state, viewer, typed = TableState(seat.campaign), Viewer.of(seat), search_words(request)
    if typed:
        found = finding.matching(state, viewer, typed)
    else:
        found = finding.recent(state, viewer, request.GET.get("recent", "").split(","))
    found = finding.with_faces(state, viewer, found)
    template = "found" if "q" in request.GET else "finder"
    return _draw(seat, template, found=found, typed=typed, recent=request.GET.get("recent", ""))

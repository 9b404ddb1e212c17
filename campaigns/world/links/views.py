import zlib
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.engine import pictures
from campaigns.engine.marks import is_picture_name
from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.fields import is_ticked
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import search_words, whole_number
from campaigns.engine.web.screens import for_screens_too
from campaigns.models import Seat
from campaigns.world.journal.mentions import Names
from campaigns.world.links.finding import find, find_picture
from campaigns.world.links.suggestions import suggestions


def _names(seat: Seat) -> Names:
    return Names(TableState(seat.campaign), Viewer.of(seat))


# Of the widest text on any page, in pixels.
COLUMN_WIDTH = 640


@seated
@require_safe
def follow(request: HttpRequest, seat: Seat) -> HttpResponse:
    names, name = _names(seat), search_words(request, "name")
    if is_picture_name(name):
        return redirect("page_picture", seat.campaign_id, name)
    if found := find(names, name):
        return redirect(names.address(found, search_words(request, "heading")))
    return redirect(reverse("new_note", args=[seat.campaign_id], query={"title": name}))


@for_screens_too
@require_safe
def picture(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The ETag lets an open page ask whether the picture has come, changed or gone.

    A page for the whole table, such as the big screen, asks as the `audience`, whoever opened it.
    """
    viewer = AUDIENCE if is_ticked(request.GET.get("audience")) else Viewer.of(seat)
    file = find_picture(Names(TableState(seat.campaign), viewer), search_words(request, "name"))
    if file and pictures.exists(seat.campaign_id, file):
        response = _as_wide_as_shown(request, seat.campaign_id, file)
    else:
        response = render(request, "campaigns/world/no_picture.svg", content_type="image/svg+xml")
    response["ETag"] = f'"{zlib.crc32(response.content)}"'
    return response


def _as_wide_as_shown(request: HttpRequest, table_id: int, file: str) -> HttpResponse:
    """`![[Map|300]]` gets twice its width, for a sharp screen. With none, it fills a column."""
    shown = whole_number(request.GET.get("w")) or COLUMN_WIDTH
    if width := next((each for each in pictures.WIDTHS if each >= 2 * shown), None):
        return HttpResponse(pictures.at_width(table_id, file, width), "image/webp")
    return pictures.response(table_id, file)


@seated
@require_safe
def suggest(request: HttpRequest, seat: Seat) -> HttpResponse:
    own, embeds, one = (is_ticked(request.GET.get(name)) for name in ("own", "pictures", "one"))
    typed = search_words(request)
    found = suggestions(_names(seat), typed, for_players=not own, pictures=embeds, handouts=not one)
    return JsonResponse({"names": [asdict(each) for each in found]})

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.engine import pictures
from campaigns.engine.marks import is_picture_name
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.web.access import directing
from campaigns.engine.web.pages import search_words, whole_number
from campaigns.engine.web.screens import for_screens_too
from campaigns.models import Note, PreparedScene, Scene, Seat
from campaigns.scenes.places.choosing import named, places
from campaigns.scenes.places.lending import DRAWN, backdrop_at
from rules.art.backdrops.suggesting import suggested


@for_screens_too
@require_safe
def backdrop_picture(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    if not (is_picture_name(name) and _may_see(Viewer.of(seat), seat.campaign_id, name)):
        raise Http404
    return pictures.sized_response(request, seat.campaign_id, name)


def _may_see(viewer: Viewer, table_id: int, name: str) -> bool:
    """Every Scene that has been played is public, and what only might be is for Directors."""
    kinds: list[QuerySet] = [Scene.objects.all()]
    kinds += [PreparedScene.objects.all(), places(table_id)] if viewer.is_director else []
    return any(rows.filter(campaign=table_id, picture=name).exists() for rows in kinds)


@directing
@require_safe
def backdrop_preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What a dialog's answers so far would give."""
    title, place = request.GET.get("title", "")[:100], _place_in(request, seat.campaign_id)
    chosen = {part: request.GET.get(part, "") for part in DRAWN}
    try:
        backdrop = backdrop_at(place, title, chosen) if place else suggested(title, **chosen)
    except ValueError:
        raise Http404 from None
    return render(request, "campaigns/scenes/backdrops/previewed.html", {"backdrop": backdrop})


def _place_in(request: HttpRequest, table_id: int) -> Note | None:
    """A `place` is one that was typed for a Scene. A `page` is having its choices replaced."""
    if page := whole_number(request.GET.get("page")):
        place = places(table_id).filter(pk=page).first()
        if place:
            place.drawing = place.light = place.weather = ""
        return place
    found = named(table_id, typed) if (typed := search_words(request, "place")) else []
    return found[0] if len(found) == 1 else None

"""A removed seat's private notes are still its holder's to take away."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Note, Seat
from campaigns.models.journal import Audience
from campaigns.tables.seats.browser import former_seats
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.notebook import as_download
from characters.sheets.notes import own_notes


def has_notes(seat: Seat) -> bool:
    viewer = Viewer.of(seat)
    notes = Note.objects.filter(viewer.private("author", "saved_at"), audience=Audience.PRIVATE)
    return notes.filter(binned=False).exists() or own_notes(viewer).exclude(text="").exists()


@never_cache
@require_safe
def former_notes(request: HttpRequest, seat_id: int) -> HttpResponse:
    for seat in former_seats(request):
        if seat.pk == seat_id:
            return _notes(seat)
    raise Http404


def former_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "notes" in request.POST:
        return _notes(seat)
    context = {"seat": seat, "has_notes": has_notes(seat)}
    return render(request, "campaigns/tables/seats/former_link.html", context, status=404)


def _notes(seat: Seat) -> HttpResponse:
    """A Director who has left knows Characters only as the Players do."""
    viewer = replace(Viewer.of(seat), is_director=False)
    return as_download(Names(TableState.snapshot(seat.campaign_id), viewer), private_only=True)

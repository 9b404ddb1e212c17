import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.redrawing import PictureError
from campaigns.engine.runner.fields import is_ticked
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import search_words, whole_number
from campaigns.engine.web.partials import render, table_context
from campaigns.models import Seat
from campaigns.models.journal import Audience
from campaigns.world.editor.link_cards import blank_card, card_of
from campaigns.world.editor.offering import offers
from campaigns.world.editor.previewing import previewed
from campaigns.world.editor.uploading import attach
from campaigns.world.journal.forms import NoteForm
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.picking import by_key
from campaigns.world.links.finding import find
from rules import limits

# The address of a page's own picture, asked for as the Players would.
_FOR_PLAYERS = re.compile(r"audience=on&amp;(?=name=[0-9a-f]{32}\.webp)")


def _names(seat: Seat) -> Names:
    return Names(TableState(seat.campaign), Viewer.of(seat))


def _note_id(request: HttpRequest) -> int:
    return whole_number(request.GET.get("note")) or 0


def _refused(reason: object, status: int = Refusal.status) -> HttpResponse:
    return HttpResponse(str(reason), "text/plain; charset=utf-8", status)


@seated
@require_POST
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    sent = request.POST.copy()
    sent["title"] = sent.get("title", "").strip() or "Untitled"
    form = NoteForm(sent, audiences=Audience.values, ruleset=_names(seat).state.ruleset)
    if not form.is_valid():
        return _refused(" ".join(f"{e.label}: {fault}" for e in form for fault in e.errors))
    as_players = seat.is_director and is_ticked(sent.get("as_players"))
    try:
        text = previewed(seat, _note_id(request), form.draft, as_players=as_players)
    except Refusal as refusal:
        return _refused(refusal, refusal.status)
    context = table_context(seat.campaign, for_audience=as_players) | {
        "text": text,
        "as_players": as_players,
        "is_shared": form.draft.audience == Audience.SHARED,
    }
    # Players may fetch what the page embeds only once it is saved.
    html = render("campaigns/world/editor/preview.html", context)
    return HttpResponse(_FOR_PLAYERS.sub("", html))


@seated
@require_POST
def unlinked(request: HttpRequest, seat: Seat) -> HttpResponse:
    text = request.POST.get("text", "").replace("\r\n", "\n")[: limits.PAGE]
    found = offers(_names(seat), text, _note_id(request))
    return JsonResponse({"names": [vars(each) for each in found]})


@seated
@require_POST
def add_picture(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not (upload := request.FILES.get("picture")):
        return _refused("No picture came. Choose it again.")
    try:
        return JsonResponse({"embed": f"![[{attach(seat, upload).name}]]"})
    except PictureError as error:
        return _refused(error)
    except Refusal as refusal:
        return _refused(refusal, refusal.status)


@seated
@require_safe
def card(request: HttpRequest, seat: Seat) -> HttpResponse:
    names, name = _names(seat), search_words(request, "name")
    found = by_key(names, request.GET.get("key", "")) or find(names, name)
    note = card_of(names, found) if found else blank_card(names, name)
    context = {"note": note, "action": "Write it" if name and not found else "Open"}
    return HttpResponse(
        render("campaigns/world/editor/card.html", table_context(seat.campaign) | context)
    )

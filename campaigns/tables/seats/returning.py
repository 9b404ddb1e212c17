"""Coming back by the invite: “That's me”, and the Director's answer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.engine.rulesets import ruleset_of
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.web.access import directing, refusal_notice
from campaigns.engine.web.pages import whole_number
from campaigns.engine.web.plain_forms import reporting, status_of
from campaigns.models import Campaign, Seat
from campaigns.tables.seats import browser, changes, knocks
from campaigns.tables.seats.doors import by_invite
from campaigns.tables.seats.forms import OldLinkForm


@by_invite
def come_back(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Only for a Player's seat: one tap must not give away the Directors' secrets."""
    players = list(campaign.seats.filter(removed=False, is_director=False).order_by("pk"))
    form = OldLinkForm(request.POST if "link" in request.POST else None)
    if form.is_valid():
        return redirect("seat_link", form.token)
    if request.method == "POST" and not form.is_bound:
        with reporting(request):
            _ask(request, players)
        return redirect(request.path + ("?asked" if "seat" in request.POST else ""))
    context = {"campaign": campaign, "ruleset": ruleset_of(campaign)}
    for seat in players:
        if knock := browser.own_knock(request, seat):
            waiting = context | {"seat": seat, "knock": knock}
            return render(request, "campaigns/tables/seats/waiting.html", waiting)
    if "asked" in request.GET:
        messages.warning(request, "You were not let in. You can ask again.")
    choosing = context | {"players": players, "form": form}
    return render(
        request, "campaigns/tables/seats/come_back.html", choosing, status=status_of(form)
    )


def _ask(request: HttpRequest, players: list[Seat]) -> None:
    """Knock on the chosen seat, if any, and withdraw this browser's knocks on the others."""
    for seat in players:
        if str(seat.pk) != request.POST.get("seat") and (knock := browser.own_knock(request, seat)):
            knocks.drop(seat, knock.id)
    for seat in players:
        if str(seat.pk) == request.POST.get("seat"):
            browser.knock(request, seat, seated=False)


@never_cache
@require_safe
def still_knocking(request: HttpRequest) -> HttpResponse:
    """Polled by a page that waits for an answer. It reloads that page once there is one."""
    seats = Seat.objects.filter(pk=whole_number(request.GET.get("seat")) or 0)
    if any(browser.own_knock(request, seat) for seat in seats):
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@directing
@require_POST
def answer_knock(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    knock_id = request.POST.get("knock", "")
    try:
        if "let_in" in request.POST:
            changes.let_in(actor=seat, seat_id=seat_id, knock_id=knock_id)
        else:
            knocks.drop(Seat(pk=seat_id, campaign_id=seat.campaign_id), knock_id)
    except Refusal as refusal:
        return refusal_notice(request, str(refusal), status=refusal.status)
    return HttpResponse(status=204)

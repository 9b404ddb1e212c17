"""The pages for lifting a seal: one for the seat's holder, one for the Player who confirms them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.plain_forms import form_page, posted, refusing, render_form, reporting
from campaigns.models import Seat
from campaigns.tables.seats import browser, changes, knocks
from campaigns.tables.seats.forms import ConfirmForm
from campaigns.tables.seats.sealing import may_confirm


@seated
@form_page
def unseal(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.sealed_at is None:
        messages.success(request, "Your seat is not sealed: your notes and whispers are all here.")
        return redirect("table", seat.campaign_id)
    if request.method == "POST":
        with reporting(request):
            browser.knock(request, seat, seated=True)
        return redirect("unseal", seat.campaign_id)
    others = seat.campaign.seats.filter(removed=False).order_by("pk")
    return render_page(
        request,
        seat,
        "campaigns/tables/seats/unseal.html",
        password_unseals=seat.password_unseals,
        witnesses=[each.name for each in others if may_confirm(each, seat)],
        knock=browser.own_knock(request, seat),
    )


@seated
@form_page
def confirm(request: HttpRequest, seat: Seat, seat_id: int) -> HttpResponse:
    sealed = seat.campaign.seats.filter(pk=seat_id, removed=False).first()
    if sealed is None or not may_confirm(seat, sealed):
        messages.info(request, "That seat is not waiting for your word.")
        return redirect("table", seat.campaign_id)
    if "no" in request.POST:
        with reporting(request):
            for knock in knocks.knocks_on(sealed, seated=True):
                knocks.drop(sealed, knock.id)
        return redirect("table", seat.campaign_id)
    form = ConfirmForm(posted(request))
    if form.is_valid():
        with refusing(form, "code"):
            changes.confirm(actor=seat, seat_id=seat_id, **form.cleaned_data)
            messages.success(request, f"{sealed.name}'s seat is unsealed.")
            return redirect("table", seat.campaign_id)
    return render_form(request, seat, "campaigns/tables/seats/confirm.html", form, name=sealed.name)

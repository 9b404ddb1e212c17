from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.rulesets import all_rulesets
from campaigns.engine.runner.discretion import is_discreet
from campaigns.engine.web.access import directing
from campaigns.engine.web.plain_forms import (
    form_page,
    posted,
    refusing,
    render_form,
    reporting,
    status_of,
)
from campaigns.models import Seat
from campaigns.tables.lobby import changes
from campaigns.tables.lobby.forms import DeleteCampaignForm, NewCampaignForm, RenameCampaignForm
from campaigns.tables.seats.browser import account_of, held_seats, hold_new_link, usual_name
from campaigns.tables.seats.links import issue_link
from campaigns.tables.seats.seating import found_campaign


@never_cache
@form_page
def home(request: HttpRequest) -> HttpResponse:
    """A POST makes a campaign."""
    directs = request.user.is_staff
    if request.method == "POST" and not directs:
        raise PermissionDenied("Only a Director can make a campaign. Ask this site's owner.")
    form = NewCampaignForm(posted(request), initial={"seat_name": usual_name(request)})
    if form.is_valid():
        seat = found_campaign(user=request.user, **form.cleaned_data)
        if not account_of(request):
            hold_new_link(request, seat, issue_link(seat))
        return redirect("table", seat.campaign_id)
    seats = held_seats(request)
    if not (seats or directs or account_of(request)):
        return render(request, "campaigns/tables/lobby/welcome.html")
    context = {
        "playing": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "rulesets": all_rulesets(),
        "form": form if directs else None,
    }
    return render(request, "campaigns/tables/lobby/home.html", context, status=status_of(form))


@directing
@form_page
def campaign_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    form = RenameCampaignForm(posted(request), initial={"name": campaign.name})
    if form.is_valid() and is_discreet(form, seat):
        with refusing(form, "name"):
            if form.cleaned_data["name"] != campaign.name:
                changes.rename_campaign(actor=seat, **form.cleaned_data)
            messages.success(request, f"The campaign is called {form.cleaned_data['name']}.")
            return redirect("campaign_settings", campaign.pk)
    template = "campaigns/tables/lobby/settings.html"
    return render_form(request, seat, template, form, archived=campaign.archived)


@directing
@require_POST
def set_archived(request: HttpRequest, seat: Seat, archived: bool) -> HttpResponse:
    with reporting(request):
        changes.set_archived(actor=seat, archived=archived)
    return redirect("campaign_settings", seat.campaign_id)


@directing
@form_page
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = DeleteCampaignForm(posted(request))
    if form.is_valid():
        with refusing(form, "name"):
            changes.delete_campaign(actor=seat, **form.cleaned_data)
            messages.success(request, f"{seat.campaign.name} is deleted.")
            return redirect("home")
    return render_form(request, seat, "campaigns/tables/lobby/delete.html", form)

"""The two ways in for someone who holds no seat yet: the invite, and a personal link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.access import granted_link, seat_at
from campaigns.models import Campaign, Seat
from campaigns.runner.refusals import Refusal
from campaigns.seats.browser import account_of, hold, hold_new_link, usual_name
from campaigns.seats.forms import JoinForm
from campaigns.seats.links import hashed, joining_token
from campaigns.seats.pages import form_page, posted, refusing, status_of
from campaigns.seats.seating import check_room, join_by_invite


@never_cache
@form_page
def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite=invite).first()
    if campaign is None:
        return render(request, "campaigns/seats/dead_link.html", {"invite": True}, status=404)
    if seat_at(request, campaign.pk):
        return redirect("table", campaign.pk)
    form = JoinForm(posted(request), initial={"name": usual_name(request)})
    if form.is_valid():
        with refusing(form, "name"):
            token = joining_token(invite=invite, **form.cleaned_data)
            name, account = form.cleaned_data["name"], account_of(request)
            seat = join_by_invite(campaign=campaign, account=account, name=name, token=token)
            hold_new_link(request, seat, token)
            return redirect("table", campaign.pk)
    return _invitation(request, campaign, form)


def _invitation(request: HttpRequest, campaign: Campaign, form: JoinForm) -> HttpResponse:
    directors = campaign.seats.filter(is_director=True, removed=False).order_by("pk")
    context = {"campaign": campaign, "directors": directors, "account": account_of(request)}
    try:
        check_room(campaign)
    except Refusal as refusal:
        context["closed"], status = refusal, refusal.status
    else:
        context["form"], status = form, status_of(form)
    return render(request, "campaigns/seats/join.html", context, status=status)


@never_cache
@form_page
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST redeems the link, because chat apps fetch every link to preview it."""
    seat = Seat.objects.filter(link_hash=hashed(token), removed=False).first()
    if seat is None:
        return render(request, "campaigns/seats/dead_link.html", status=404)
    if request.method == "POST":
        hold(request, seat)
    elif granted_link(request, seat.campaign_id) != seat.link_hash:
        context = {"seat": seat, "held": seat_at(request, seat.campaign_id)}
        return render(request, "campaigns/seats/seat_link.html", context)
    return redirect("table", seat.campaign_id)

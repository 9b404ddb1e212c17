"""The "My seat" page."""

from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.engine.runner.discretion import is_discreet
from campaigns.engine.web import access
from campaigns.engine.web.access import seat_at, seated
from campaigns.engine.web.plain_forms import form_page, posted, refusing, render_form, reporting
from campaigns.models import Seat
from campaigns.tables.seats import browser, changes
from campaigns.tables.seats.forms import AccountForm, RenameSeatForm
from campaigns.tables.seats.guests import open_account


@seated
@form_page
def my_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = RenameSeatForm(posted(request), initial={"name": seat.name})
    if form.is_valid() and is_discreet(form, seat):
        with refusing(form, "name"):
            if form.cleaned_data["name"] != seat.name:
                changes.rename_seat(actor=seat, **form.cleaned_data)
            messages.success(request, f"The table knows you as {form.cleaned_data['name']}.")
            return redirect("my_seat", seat.campaign_id)
    account = browser.account_of(request)
    return render_form(
        request,
        seat,
        "campaigns/tables/seats/my_seat.html",
        form,
        account=account,
        visiting=account and account != seat.user and not seat.previewer,
        is_guest=not seat.user.has_usable_password(),
    )


@seated
@require_POST
def renew_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    with reporting(request):
        browser.hold_new_link(request, *changes.reissue_link(actor=seat, seat_id=seat.pk))
    return redirect("my_seat", seat.campaign_id)


@seated
@require_POST
def put_link_away(request: HttpRequest, seat: Seat) -> HttpResponse:
    browser.put_link_away(request, seat)
    return HttpResponse()


@seated
@require_POST
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    with reporting(request):
        changes.remove_seat(actor=seat, seat_id=seat.pk)
        messages.success(request, f"You have left {seat.campaign.name}.")
        return redirect("home")
    return redirect("my_seat", seat.campaign_id)


@seated
@require_POST
def let_go(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The way back for an account that opened somebody else's link."""
    access.let_go(request, seat.campaign_id)
    if seat_at(request, seat.campaign_id):
        return redirect("table", seat.campaign_id)
    return redirect("home")


@sensitive_post_parameters()
@seated
@form_page
def add_password(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.user.has_usable_password() or browser.account_of(request):
        return redirect("my_seat", seat.campaign_id)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusing(form):
            try:
                _open_and_sign_in(request, seat, form)
                return redirect("my_seat", seat.campaign_id)
            except IntegrityError:
                form.add_error("username", "Someone took that user name a moment ago.")
    return render_form(request, seat, "campaigns/tables/seats/add_password.html", form)


def _open_and_sign_in(request: HttpRequest, seat: Seat, form: AccountForm) -> None:
    account = form.save(commit=False)
    open_account(actor=seat, account=account, links=browser.held_links(request))
    browser.sign_in_with_password(request, account)
    messages.success(request, f"You can now sign in anywhere as {account.get_username()}.")

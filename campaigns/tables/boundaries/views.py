"""Adding a line or veil is anonymous: an Event, or a message in the session, would show who did."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.engine.runner.acting import off_the_record
from campaigns.engine.runner.discretion import is_discreet
from campaigns.engine.runner.fields import Chips
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.web.access import seated
from campaigns.engine.web.plain_forms import form_page, posted, refusing, render_form
from campaigns.models import Boundary, Seat
from rules import limits
from rules.text import fold


class BoundaryForm(forms.Form):
    text = forms.CharField(
        label="Subject", max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )
    kind = forms.ChoiceField(
        label="Make it",
        choices=[("line", "A line"), ("veil", "A veil")],
        initial="line",
        widget=Chips,
    )


def add_boundary(*, seat: Seat, kind: str, text: str) -> None:
    with off_the_record(seat) as (campaign, _):
        known = Boundary.objects.filter(campaign=campaign)
        if any(each.kind == kind and fold(each.text) == fold(text) for each in known):
            return
        if len(known) >= limits.LINES_AND_VEILS:
            raise Refusal(
                f"The list is full at {len(known)}. Ask for some to be removed or put together."
            )
        Boundary.objects.create(campaign=campaign, kind=kind, text=text)


@seated
@form_page
def boundaries(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = BoundaryForm(posted(request))
    if form.is_valid() and is_discreet(form, seat):
        with refusing(form):
            add_boundary(seat=seat, **form.cleaned_data)
            return redirect("boundaries", seat.campaign_id)
    return render_form(
        request, seat, "campaigns/tables/boundaries/boundaries.html", form, page="boundaries"
    )

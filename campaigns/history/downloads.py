"""The chronicle's pages: choosing an edition, and streaming it."""

from itertools import chain

from django import forms
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.fields import TickField
from campaigns.engine.web.access import seated
from campaigns.engine.web.pages import render_page
from campaigns.history.chronicle import Chronicle
from campaigns.history.time_zones import TimeZoneField
from campaigns.models import Seat

# Where the story goes in the page. Typed text is escaped, so it can never contain this.
_GAP = "<!-- chronicle -->"


class EditionForm(forms.Form):
    brief = TickField(label="Only the story", help_text="Without routine rolls, dice and numbers.")
    public = TickField(
        label="Only what the whole table knows",
        help_text="Without secrets or whispers, so that it can be handed round.",
    )
    out_of_character = TickField(label="With out-of-character talk")
    zone = TimeZoneField()


def _choose(request: HttpRequest, seat: Seat, form: EditionForm) -> HttpResponseBase:
    response = render_page(request, seat, "campaigns/history/chronicle.html", form=form)
    response.status_code = 400 if form.errors else 200
    return response


def _edition(seat: Seat, form: EditionForm) -> Chronicle:
    data = form.cleaned_data
    viewer = AUDIENCE if data["public"] else Viewer.of(seat)
    return Chronicle(
        seat.campaign,
        viewer,
        brief=data["brief"],
        out_of_character=data["out_of_character"],
        zone=data["zone"],
    )


@seated
@require_safe
def chronicle(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return _choose(request, seat, EditionForm(initial={"brief": True}))


@seated
@require_safe
def chronicle_markdown(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if not (form := EditionForm(request.GET)).is_valid():
        return _choose(request, seat, form)
    name = f"{slugify(seat.campaign.name, allow_unicode=True) or 'chronicle'}.md"
    return StreamingHttpResponse(
        _edition(seat, form).markdown(),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@seated
@require_safe
def chronicle_page(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if not (form := EditionForm(request.GET)).is_valid():
        return _choose(request, seat, form)
    context = {"table_id": seat.campaign_id, "name": seat.campaign.name, "gap": mark_safe(_GAP)}
    head, foot = render_to_string("campaigns/history/print.html", context, request).split(_GAP)
    story = _edition(seat, form).html()
    return StreamingHttpResponse(chain([head], story, [foot]))

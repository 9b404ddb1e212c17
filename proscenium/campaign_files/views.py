"""Exporting and importing in the browser."""

import json
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from os import SEEK_END
from typing import IO, Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.web.access import directing, grant_seat
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.plain_forms import form_page, posted, reporting, status_of
from campaigns.models import Seat
from campaigns.tables.seats.browser import account_of
from campaigns.tables.seats.changes import reissue_link
from campaigns.tables.seats.guests import guests
from campaigns.tables.seats.links import issue_link
from campaigns.tables.seats.sharing import show_link
from proscenium.campaign_files.errors import CampaignFileError
from proscenium.campaign_files.exporting import export_campaign, export_steps
from proscenium.campaign_files.importing import Import
from proscenium.repeats import answer_repeats_with
from rules import limits

LINES = "application/x-ndjson"
# Session key: [table id, what became of its Packs, a guest importer's link until it is shown].
ARRIVAL = "imported_campaign"
TOO_LARGE = (
    f"That file is over {limits.megabytes(limits.CAMPAIGN_UPLOAD_BYTES)}, the most that a "
    "browser may send. The site's host can import it with `proscenium import_campaign`."
)


@directing
@require_POST
def export(request: HttpRequest, seat: Seat) -> Any:
    """Write the file before sending, so a slow download holds no transaction and errors show."""
    name = slugify(seat.campaign.name, allow_unicode=True) or "campaign"
    name = f"{name}-{timezone.localdate()}.zip"
    if request.headers.get("Accept") == LINES:
        return _streamed(_progress_and_file(seat, name))
    file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
    try:
        export_campaign(director=seat, file=file)
    except CampaignFileError as error:
        file.close()
        messages.error(request, str(error))
        return redirect("campaign_settings", seat.campaign_id)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name)


def _progress_and_file(seat: Seat, name: str) -> Iterator[bytes]:
    """The last line is a `refusal`, or the `name` and `size` of the file that follows it.

    With both in one answer, no file of secrets is left waiting to be fetched.
    """
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        try:
            yield from (_line(asdict(step)) for step in export_steps(director=seat, file=file))
        except CampaignFileError as error:
            yield _line({"refusal": str(error)})
            return
        yield _line({"name": name, "size": file.seek(0, SEEK_END)})
        yield from File(file).chunks()


def _line(step: dict[str, Any]) -> bytes:
    return f"{json.dumps(step)}\n".encode()


def _streamed(content: Iterator[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(content, LINES, headers={"X-Accel-Buffering": "no"})


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Campaign file",
        widget=forms.FileInput(attrs={"accept": ".zip,application/zip"}),
        error_messages={"required": "Choose a campaign file.", "empty": "That file is empty."},
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > limits.CAMPAIGN_UPLOAD_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return self.cleaned_data["file"]


@never_cache
@login_required
@form_page
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    if not request.user.is_staff:
        raise PermissionDenied("Only a Director can import a campaign. Ask this site's owner.")
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_bound and request.headers.get("Accept") == LINES:
        # Not `map`, which Django could not close to end an import that was cut off.
        return _streamed(_line(step) for step in _progress(request, form))
    if form.is_valid():
        *_, last = _progress(request, form)
        if "url" in last:
            return redirect(last["url"])
        form.add_error("file", last["refusal"])
    context = {"form": form, "most": limits.CAMPAIGN_UPLOAD_BYTES, "too_large": TOO_LARGE}
    return render(request, "campaign_files/import.html", context, status=status_of(form))


def _progress(request: HttpRequest, form: ImportForm) -> Iterator[dict[str, Any]]:
    """How far it has got, and last of all a `url` or a `refusal`."""
    if not form.is_valid():
        yield {"refusal": form.errors["file"][0]}
        return
    file: IO[bytes] = form.cleaned_data["file"]
    moving = Import(file, request.user)
    try:
        yield from map(asdict, moving.steps())
    except CampaignFileError as error:
        yield {"refusal": f"{error} Nothing was imported."}
        return
    seat, token = moving.director, ""
    if not account_of(request):
        token = issue_link(seat)
        grant_seat(request, seat)
    request.session[ARRIVAL] = [seat.campaign_id, moving.notes, token]
    request.session.save()  # The middleware has already run, before the stream began.
    last = {"url": reverse("arrival", args=[seat.campaign_id])}
    answer_repeats_with(request, HttpResponse(_line(last), LINES))
    yield last


@directing
@form_page
def arrival(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Where the Director hands the seats back. A POST makes every missing link."""
    seats = seat.campaign.seats.filter(removed=False, link_hash="", user__in=guests())
    if request.method == "POST":
        with reporting(request):
            for waiting in seats.order_by("pk"):
                _, token = reissue_link(actor=seat, seat_id=waiting.pk)
                show_link(request, token, f"Link for {waiting.name}")
        return redirect("arrival", seat.campaign_id)
    table_id, notes, token = request.session.get(ARRIVAL, (0, [], ""))
    if token and table_id == seat.campaign_id:
        show_link(request, token, "Your link for coming back")
        request.session[ARRIVAL] = [table_id, notes, ""]
    return render_page(
        request,
        seat,
        "campaign_files/arrival.html",
        waiting=list(seats.order_by("pk").values_list("name", flat=True)),
        notes=notes if table_id == seat.campaign_id else [],
    )

"""`/tables/<id>/do/<command>/`: GET draws the command's dialog, POST runs it."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.refusals import AgainstTheRules, NotAForm, Refusal
from campaigns.engine.runner.registry import COMMANDS, Command
from campaigns.engine.runner.run import InvalidForm, permitted, run, sent_with
from campaigns.engine.state import TableState
from campaigns.engine.web.access import seated
from campaigns.engine.web.htmx import HtmxRequest, as_notice, wants_a_page
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.partials import table_context
from campaigns.models import Seat

FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


@seated
@require_http_methods(["GET", "POST"])
def do(request: HtmxRequest, seat: Seat, name: str) -> HttpResponse:
    command = COMMANDS.at(seat.campaign).get(name)
    if command is None:
        raise Http404
    try:
        if request.method == "GET" and "sent" in request.GET:
            return _whether_done(seat, request.GET["sent"])
        if request.method == "GET":
            return _open(request, seat, command)
        if request.content_type not in FORM_TYPES and request.body:
            raise NotAForm(f"Send the fields as a form: {' or '.join(FORM_TYPES)}.")
        event = run(command, seat, request.POST, files=request.FILES)
    except Refusal as refusal:
        response = _refuse(request, seat, command, refusal)
        response.status_code = refusal.status
        response["Proscenium-Refusal"] = "true"
        return response
    address = command.then(event) if command.then else ""
    if wants_a_page(request):
        return redirect(address or reverse("table", args=[seat.campaign_id]))
    if address == urlsplit(request.htmx.current_url or "").path:
        address = ""  # The page is live, so loading it again would only lose the user's place.
    # The result reaches this seat as it does every other: down the stream.
    response = HttpResponseClientRedirect(address) if address else HttpResponse()
    response.status_code = 204
    response["Proscenium-Sequence"] = event.sequence
    if event.sequence <= seat.campaign.sequence:  # The seat was read before the command ran.
        response["Proscenium-Repeat"] = "true"
    return response


def _whether_done(seat: Seat, key: str) -> HttpResponse:
    """Tell a page whether its command ran, if it never got the response."""
    done = key.isprintable() and sent_with(seat, key)
    return HttpResponse(status=204, headers={"Proscenium-Repeat": "true"} if done else {})


def _open(request: HtmxRequest, seat: Seat, command: Command) -> HttpResponse:
    def draw(state: TableState) -> HttpResponse:
        form = command.form(state, Viewer.of(seat), initial=request.GET.dict())
        return _draw(request, seat, command, form)

    permitted(command, seat.campaign, seat)
    return TableState.consult(seat.campaign_id, draw)


def _draw(
    request: HtmxRequest, seat: Seat, command: Command, form: CommandForm | None, **context: Any
) -> HttpResponse:
    if form:
        form.draw()
    context |= {"form": form, "command": command.name, **table_context(seat.campaign)}
    # A draft is kept under the query that opened the dialog, so a refused form must keep it.
    context["opened"] = request.POST.get("dialog") or f"?{request.GET.urlencode()}"
    context["files"] = [(name, str(file)) for name, file in request.FILES.items()]
    if not request.htmx:
        return render_page(request, seat, "campaigns/engine/forms/page.html", **context)
    if form:
        return render(request, "campaigns/engine/forms/dialog.html", context)
    return as_notice(render(request, "campaigns/engine/forms/refusal.html", context))


def _refuse(request: HtmxRequest, seat: Seat, command: Command, refusal: Refusal) -> HttpResponse:
    """A dialog comes back with its typing; a lone button gets a notice; a script gets text."""
    if not request.htmx and not wants_a_page(request):
        return HttpResponse(f"{refusal}\n", content_type="text/plain; charset=utf-8")
    invalid = refusal.form if isinstance(refusal, InvalidForm) else None
    if invalid and (request.POST.get("dialog") or wants_a_page(request)):
        # Without the card or Attack that it is about, a dialog cannot be drawn.
        with suppress(Refusal):
            return _draw(request, seat, command, invalid)
    insist = seat.is_director and isinstance(refusal, AgainstTheRules)
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    return _draw(request, seat, command, None, reason=refusal, replay=sent if insist else None)

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from campaigns.engine.locking import locked
from campaigns.engine.runner.acting import check_open, off_the_record
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.web.access import directing, seated
from campaigns.engine.web.pages import render_page
from campaigns.engine.web.plain_forms import form_page, posted, refusing, reporting, status_of
from campaigns.models import Seat
from proscenium.serving.downloads import attachment
from proscenium.vaults import tasks, uploads
from proscenium.vaults.jobs import EXPORT, IMPORT, Job


def _state_of(job: Job) -> dict[str, Any]:
    """The task is read before its files, or one that ended in between would show nothing."""
    under_way, failure = job.under_way, job.failure
    report = None if under_way or failure else job.recall("report")
    return {"under_way": under_way, "failure": failure, "report": report}


@directing
@form_page
def import_vault(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = uploads.PartForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusing(form):
            check_open(seat.campaign)
            uploads.receive(seat, **form.cleaned_data)
    refusal = " ".join(str(each) for errors in form.errors.values() for each in errors)
    if form.is_bound and not request.accepts("text/html"):
        return HttpResponse(refusal, "text/plain; charset=utf-8", status_of(form))
    if form.is_valid():
        return redirect("import_vault", seat.campaign_id)
    job = Job.of(seat, IMPORT)
    context = _state_of(job)
    context |= {"refusal": refusal, "too_large": uploads.TOO_LARGE}
    if not (context["under_way"] or context["report"]):
        context |= {"preview": job.recall("preview"), "previewed": job.recall("task")}
    response = render_page(request, seat, "vaults/import.html", **context)
    response.status_code = status_of(form)
    return response


@directing
@require_POST
def confirm_import(request: HttpRequest, seat: Seat) -> HttpResponse:
    with reporting(request), off_the_record(seat):
        job = Job.of(seat, IMPORT)
        if not (job.under_way or job.recall("report")):
            if not job.recall("preview") or request.POST.get("previewed") != job.recall("task"):
                raise Stale("That preview is out of date, so nothing was imported.")
            job.start(tasks.finish_import, seat, request.POST.getlist("replace"))
    return redirect("import_vault", seat.campaign_id)


@directing
@require_POST
def discard_import(request: HttpRequest, seat: Seat) -> HttpResponse:
    with reporting(request), locked(seat.campaign_id):
        if (job := Job.of(seat, IMPORT)).under_way:
            raise Refusal("It has already begun, and cannot be stopped.")
        job.discard()
    return redirect("import_vault", seat.campaign_id)


@seated
@form_page
def export_vault(request: HttpRequest, seat: Seat) -> HttpResponse:
    job = Job.of(seat, EXPORT)
    if request.method != "POST":
        return render_page(request, seat, "vaults/export.html", **_state_of(job))
    with locked(seat.campaign_id):
        if not job.under_way:
            job.discard()
            job.start(tasks.make_export, seat)
    return redirect("export_vault", seat.campaign_id)


@seated
@require_GET
def download_vault(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    job = Job.of(seat, EXPORT)
    if not _state_of(job)["report"]:
        messages.error(request, "That export is no longer here. Make a new one.")
        return redirect("export_vault", seat.campaign_id)
    response = attachment(request, job.file(tasks.ZIP))
    name = slugify(f"{seat.campaign.name} vault", allow_unicode=True)
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.zip") or ""
    return response

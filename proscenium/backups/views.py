"""The owner's Backups page. A backup holds every secret, so nobody else may see or fetch one."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET
from django_tasks import TaskResultStatus

from proscenium.accounts.views.people import owner_only
from proscenium.backups import automatic, backup_folder
from proscenium.serving.downloads import attachment
from proscenium.tasks import progress


@owner_only
def backups(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        automatic.ask_now()
        return redirect("backups")
    # Read before the files, or a backup that ended in between would be neither awaited nor listed.
    run, last_run = automatic.unfinished(), automatic.last_finished()
    running = run and run.status == TaskResultStatus.RUNNING
    doing, percent = progress.read() if running else ("Waiting to start", 0)
    context = {
        "under_way": run and {"doing": doing, "percent": percent},
        "last_run": last_run,
        "trouble": automatic.trouble(),
        "backups": backup_folder.backups(),
        "folder": settings.BACKUP_DIR,
    }
    return render(request, "backups/backups.html", context)


@owner_only
@require_GET
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    try:
        path = {each.path.name: each.path for each in backup_folder.backups()}[name]
        return attachment(request, path)
    except (KeyError, OSError):
        messages.error(request, "That backup is no longer in the folder, or cannot be read.")
        return redirect("backups")

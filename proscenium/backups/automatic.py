"""Backups that nobody has to ask for: after a wrap-up, after a start, and once a day."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from proscenium.backups import backup_folder, folder, leftovers
from proscenium.backups.changes import is_up_to_date
from proscenium.backups.writing import back_up
from proscenium.tasks import progress
from proscenium.tasks.results import runs_of, why_it_failed

# The backup after a start waits, so that it does not slow the first pages.
AFTER_START = timedelta(seconds=20)
AFTER_SUCCESS = timedelta(days=1)
AFTER_FAILURE = timedelta(hours=1)
OVERDUE = timedelta(hours=1)


@task
def back_up_if_changed() -> bool:
    """Returns whether it made a backup. Older ones are pruned only after the new one is checked."""
    _waiting().delete()  # This backup makes the queued ones needless.
    with folder.in_use():
        leftovers.sweep()
        backup_folder.prepare()
        progress.tell("Looking for changes", 0)
        last = next(iter(backup_folder.past_backups()), None)
        if last and is_up_to_date(last.path):
            return False
        backup_folder.check_room(max(folder.kept_bytes(), last.size if last else 0))
        back_up(backup_folder.path_for(timezone.now()), tell=progress.tell)
        backup_folder.prune()
    return True


def ask_now(**signal: Any) -> None:
    back_up_if_changed.enqueue()


def ask_after_start() -> None:
    """A machine that is on only for game nights would never reach the daily backup."""
    # A full disk must not keep the tables from being read.
    with suppress(DatabaseError), transaction.atomic():
        _waiting().delete()
        back_up_if_changed.using(run_after=timezone.now() + AFTER_START).enqueue()


def ask_if_due(**signal: Any) -> None:
    if unfinished():
        return
    if last := last_finished():
        pause = AFTER_FAILURE if last.status == TaskResultStatus.FAILED else AFTER_SUCCESS
        if last.finished_at and abs(timezone.now() - last.finished_at) < pause:
            return
    ask_now()


def _waiting() -> QuerySet[DBTaskResult]:
    return runs_of(back_up_if_changed).filter(status=TaskResultStatus.READY)


def unfinished() -> DBTaskResult | None:
    return runs_of(back_up_if_changed).filter(finished_at=None).order_by("enqueued_at").first()


def last_finished() -> DBTaskResult | None:
    return runs_of(back_up_if_changed).exclude(finished_at=None).order_by("finished_at").last()


def trouble() -> str:
    """What is wrong with the backups, for the owner to read. Blank if nothing is."""
    if (last := last_finished()) and last.status == TaskResultStatus.FAILED:
        return f"The last backup failed. {why_it_failed(last)}"
    if _waiting().filter(enqueued_at__lt=timezone.now() - OVERDUE).exists():
        return "A backup has waited over an hour to start. The server's log may say why."
    return ""

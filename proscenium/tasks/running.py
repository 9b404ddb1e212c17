"""Running the stored tasks, one at a time. Only one process of a site may do so at once."""

import logging
import os
import sys
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.dispatch import receiver
from django.utils import timezone
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResult, TaskResultStatus
from django_tasks.signals import task_finished
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from proscenium.tasks import progress

logger = logging.getLogger(__name__)

# A task that itself brings its process down, as by using up the memory, must not do so for ever.
MOST_ATTEMPTS = 3
RESULTS_KEPT = timedelta(days=7)


def run_waiting() -> None:
    _requeue_unfinished()
    Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name=DEFAULT_TASK_BACKEND_ALIAS,
        worker_id=str(os.getpid()),
        batch=True,
        interval=1,
        startup_delay=False,
        max_tasks=None,
    ).run()
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - RESULTS_KEPT).delete()


def _requeue_unfinished() -> None:
    progress.clear()
    for task in DBTaskResult.objects.running():
        if len(task.worker_ids) < MOST_ATTEMPTS:
            task.status = TaskResultStatus.READY
            task.save(update_fields=["status"])
        else:
            error = CommandError(f"It was cut short {MOST_ATTEMPTS} times in a row.")
            task.set_failed(error)
            _log_failure(task.task_name, error)


@receiver(task_finished)
def _after_a_task(task_result: TaskResult, **signal: Any) -> None:
    progress.clear()
    if task_result.status == TaskResultStatus.FAILED:
        _log_failure(task_result.task.name, sys.exception())


def _log_failure(name: str, error: BaseException | None) -> None:
    if isinstance(error, CommandError):
        logger.error("The task %s failed. %s", name, error)
    else:
        logger.error("The task %s failed", name, exc_info=error)

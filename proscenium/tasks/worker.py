"""The thread in `serve` that watches for tasks, and starts a process to run them.

That process ends once none is left, so an idle site pays only for one small query now and then.
"""

import logging
import multiprocessing
import threading
import time

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.dispatch import Signal
from django_tasks_db.models import DBTaskResult

from proscenium.tasks import process

logger = logging.getLogger(__name__)

# Sent on the worker's thread. A receiver enqueues whatever has fallen due, and does nothing slow.
every_minute = Signal()

# Seconds between looks. The wait doubles after each fault, such as a database that is away.
SHORTEST_WAIT, LONGEST_WAIT = 1, 64


def start_worker() -> None:
    threading.Thread(target=_watch, name="tasks", daemon=True).start()


def _watch() -> None:
    with (settings.DATA_DIR / "tasks.lock").open("a") as file:
        # Only one server process gets the lock. The others wait here, in case it dies.
        locks.lock(file, locks.LOCK_EX)
        wait, last_minute = SHORTEST_WAIT, time.monotonic()
        while True:
            time.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)
            try:
                if time.monotonic() - last_minute >= 60:
                    last_minute = time.monotonic()
                    every_minute.send(None)
                if not _any_to_run() or _run_in_a_new_process():
                    wait = SHORTEST_WAIT
            except Exception:
                logger.exception("Cannot start the waiting tasks")
                connection.close()


def _any_to_run() -> bool:
    """No task is running now, so one that is marked as running was cut short."""
    return (DBTaskResult.objects.ready() | DBTaskResult.objects.running()).exists()


def _run_in_a_new_process() -> bool:
    """Whether the process ended well. It is not forked, since this one has threads."""
    child = multiprocessing.get_context("spawn").Process(target=process.main, daemon=True)
    child.start()
    child.join()
    return child.exitcode == 0

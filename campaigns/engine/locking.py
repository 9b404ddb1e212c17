"""The lock that puts one table's changes in order."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import Http404

from campaigns.models import Campaign

# SQLite has one writer, and its busy timeout sleeps and retries. Queueing here is quicker and fair.
_sqlite_writer = threading.RLock()
# What ends this thread's `between_writes` early.
_reading = threading.local()
# How long a read waits for a writer. Nearly every command takes less.
COMMAND_SECONDS = 0.1
# Without a limit, a frozen worker that holds a table's lock would block every thread of the other
# workers. It is shorter than a page's own timeout, so the page gets the reason.
LOCK_TIMEOUT = "10s"


class Deleted(Campaign.DoesNotExist, Http404):
    """The campaign was deleted while this request waited for the lock."""


@receiver(connection_created)
def _limit_waiting(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Set a lock timeout if the host has not. PgBouncer would refuse it as a start-up option."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, false) "
                "WHERE current_setting('lock_timeout') = '0'",
                [LOCK_TIMEOUT],
            )


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite it first queues behind this process's other writers."""
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def between_writes() -> Iterator[None]:
    """For a short read. It waits out a command, but not a long write such as an import.

    Python's SQLite driver hands over the GIL at every cell, so two threads that query at once
    spend more time on handing over than on their queries.
    """
    with ExitStack() as stack:
        if connection.vendor == "sqlite" and _sqlite_writer.acquire(timeout=COMMAND_SECONDS):
            stack.callback(_sqlite_writer.release)
        _reading.stack = stack
        yield


def leave_the_queue() -> None:
    """For a short read that has turned out to be long. Writers no longer wait for it."""
    getattr(_reading, "stack", ExitStack()).close()


@contextmanager
def locked(table_id: int) -> Iterator[Campaign]:
    """One transaction, with the table's row read afresh and held."""
    with writing():
        try:
            campaign = Campaign.objects.select_for_update().get(pk=table_id)
        except Campaign.DoesNotExist:
            raise Deleted from None
        yield campaign

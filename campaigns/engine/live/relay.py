"""Wakes the readers of other processes, through PostgreSQL's LISTEN and NOTIFY.

A notice says only which table to look at. What to send is read from the log, so a notice that is
lost or repeated can delay an Event but never drop or double it.
"""

import logging
import secrets
import threading
import time
from typing import Any

from django.db import Error, connection

from campaigns.engine.live.hub import hub

logger = logging.getLogger(__name__)

CHANNEL = "proscenium"
LISTEN = f"LISTEN {CHANNEL}"
RETRY_SECONDS = 0.5
# Not the process id, which two containers may both give out.
_THIS_PROCESS = secrets.token_hex(8)


def wake_everywhere(table_id: int | None = None, **signal: Any) -> None:
    """Call after the commit. With no id, every table looks again."""
    hub.wake(table_id)
    if connection.vendor != "postgresql":
        return
    try:
        with connection.cursor() as cursor:
            notice = f"{_THIS_PROCESS} {table_id or ''}"
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, notice])
    except Error as error:
        # The change is stored, so its request must still succeed. Heartbeats will find it.
        logger.warning("Could not tell the other workers of a change: %s", error)


def start_listening() -> None:
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen, name="listener", daemon=True).start()


def anyone_listening() -> bool:
    """Whether some process is serving this PostgreSQL database."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = %s",
            [LISTEN],
        )
        return cursor.fetchone() is not None


def _listen() -> None:
    lost = False
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute(LISTEN)
            if lost:
                logger.warning("The database is back, and open tables are catching up.")
            lost = False
            hub.wake()  # For whatever happened while nobody listened.
            _pass_on_notices()
        except Error as error:
            if not lost:
                logger.warning("Lost the database, and will keep trying: %s", error)
            lost = True
            connection.close()
            time.sleep(RETRY_SECONDS)


def _pass_on_notices() -> None:
    with connection.wrap_database_errors:
        for notice in connection.connection.notifies():
            sender, _, table = notice.payload.partition(" ")
            if sender != _THIS_PROCESS:
                hub.wake(int(table) if table.isdecimal() else None)

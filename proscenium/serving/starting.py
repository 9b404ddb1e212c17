"""What keeps two starts of `serve` from treading on each other."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

# Any number will do that other programs on the database are unlikely to lock.
PREPARING = 0x70726F73


@contextmanager
def alone_on_sqlite() -> Iterator[None]:
    """Held for as long as the server runs. The system lets go of it however the process ends."""
    with (settings.DATA_DIR / "serve.lock").open("a") as file:
        if connection.vendor == "sqlite" and not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError(
                f"Another Proscenium is serving {settings.DATA_DIR}. SQLite cannot tell one "
                "process of another's rolls, so stop that one, or set PROSCENIUM_DATA_DIR to "
                "another folder. Several can share PostgreSQL, with DATABASE_URL."
            )
        yield


@contextmanager
def turn_to_prepare() -> Iterator[None]:
    """One start at a time migrates, installs Packs and demos, and collects the static files."""
    try:
        if connection.vendor == "postgresql":
            _check_encoding()
            while not _fetch_value(f"SELECT pg_try_advisory_lock({PREPARING})"):
                time.sleep(0.1)
        yield
    finally:
        connection.close()  # The lock goes with it.


def _check_encoding() -> None:
    if (encoding := _fetch_value("SHOW server_encoding")) != "UTF8":
        raise CommandError(
            f"The database stores text as {encoding}, which cannot hold every name. Make one with "
            "`createdb --encoding=UTF8 --template=template0`, and point DATABASE_URL at it."
        )


def _fetch_value(sql: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]

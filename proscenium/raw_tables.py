"""What backups and campaign files need of the database, and the ORM does not offer."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.core.management.color import no_style
from django.db import connection, models

T = TypeVar("T")
Table = type[models.Model]
BATCH = 500


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees the same commit. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            connection.connection.rollback()


def batches(rows: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(rows, BATCH)):
        yield batch


def insert(table: Table, fields: list[models.Field], rows: list[list[Any]]) -> None:
    """Takes values from `for_database`. Unlike `bulk_create`, it keeps stored times as they are."""
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({slots})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)


def empty(tables: Iterable[Table]) -> None:
    names = [table._meta.db_table for table in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


def last_id(table: Table) -> int:
    """The highest id ever given out, so that a deleted campaign's address is never reused."""
    if not table._meta.auto_field:
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [table._meta.db_table]
            )
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _sequence(table)
            )
        found = cursor.fetchone()
    return (found and found[0]) or 0


def set_last_id(table: Table, last: int) -> None:
    if not table._meta.auto_field:
        return
    last = max(last, table._base_manager.aggregate(top=models.Max("pk"))["top"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            name = table._meta.db_table
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [name, last])
        elif last:
            cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", _sequence(table))
            [sequence] = cursor.fetchone()
            # A rollback undoes `setval` only on a sequence that the same transaction restarted.
            cursor.execute(f"ALTER SEQUENCE {sequence} RESTART")
            cursor.execute("SELECT setval(%s, %s)", [sequence, last])


def reserve_ids(table: Table, count: int) -> Sequence[int]:
    """Ids that nobody else will be given, in order. Rows may then name rows not yet saved."""
    if not count:
        return ()
    if connection.vendor == "sqlite":
        last = last_id(table)
        set_last_id(table, last + count)
        return range(last + 1, last + count + 1)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s) ORDER BY 1",
            [*_sequence(table), count],
        )
        return array("q", (pk for (pk,) in cursor))


def _sequence(table: Table) -> list[Any]:
    return [connection.ops.quote_name(table._meta.db_table), table._meta.pk.column]

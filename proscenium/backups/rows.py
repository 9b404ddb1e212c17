"""Rows as plain JSON values that mean the same on either database.

Django's serializers would round times to milliseconds, confuse JSON's null with SQL's, and run
today's `save` on yesterday's rows.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from types import SimpleNamespace
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models
from django.db.models.functions import Cast

from proscenium.backups.schema import columns

Table = type[models.Model]
BATCH = 500


def read(table: Table) -> Iterator[list[Any]]:
    fields = columns(table)
    selected = [
        Cast(each.name, models.TextField()) if _is_json(each) else each.attname for each in fields
    ]
    for row in table._base_manager.order_by("pk").values_list(*selected).iterator(BATCH):
        yield [_plain(field, value) for field, value in zip(fields, row, strict=True)]


def write(table: Table, rows: Iterable[list[Any]]) -> None:
    fields = columns(table)
    stored = ([_stored(*cell) for cell in zip(fields, row, strict=True)] for row in rows)
    while batch := list(islice(stored, BATCH)):
        insert(table, fields, batch)


def insert(table: Table, fields: list[models.Field], rows: list[list[Any]]) -> None:
    """The values are already as the database stores them."""
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({slots})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)


def empty(tables: Iterable[Table]) -> None:
    names = [table._meta.db_table for table in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


def _is_json(field: models.Field) -> bool:
    return isinstance(field, models.JSONField)


def _plain(field: models.Field, value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    holder: Any = SimpleNamespace(**{field.attname: value})
    return field.value_to_string(holder)


def _stored(field: models.Field, value: Any) -> Any:
    if value is None or _is_json(field):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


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


def count_on_from(table: Table, last: int) -> None:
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


def _sequence(table: Table) -> list[Any]:
    return [connection.ops.quote_name(table._meta.db_table), table._meta.pk.column]

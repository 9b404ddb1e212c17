"""Reading the same query again and again. Django's work on one costs far more than running it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

# Rows of one kind, given some ids or keys. It may compare them, but not transform them.
Query = Callable[..., QuerySet]


@dataclass(frozen=True)
class _Shape:
    """Where one model's columns lie in a row, and those of the rows selected with it."""

    model: type[Model]
    names: list[str]
    columns: slice
    related: list[tuple[str, "_Shape"]]

    def build(self, row: list[Any]) -> Model | None:
        values = row[self.columns]
        if values[0] is None:
            return None
        built = self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)
        for name, shape in self.related:
            built._state.fields_cache[name] = shape.build(row)
        return built


def read(query: Query, *values: int | str) -> list[Any]:
    """`list(query(*values))`, oldest first unless it has an order. It can have no annotations."""
    if any(isinstance(value, int) and value >= 2**63 for value in values):
        return []  # It came from an address, and no column could hold it.
    # While it is compiled, values that no constant could equal hold their places.
    marks = tuple(f"\x01{n}" if isinstance(v, str) else 2**31 - 2 - n for n, v in enumerate(values))
    sql, parameters, converters, shape = _compiled(query, marks)
    given = dict(zip(marks, values, strict=True))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [given.get(each, each) for each in parameters])
        rows = list(map(list, cursor.fetchall()))
    for row in rows:
        for position, (steps, column) in converters.items():
            for step in steps:
                row[position] = step(row[position], column, connection)
    return list(map(shape.build, rows))


def read_one(query: Query, *values: int | str) -> Any:
    return next(iter(read(query, *values)), None)


@lru_cache(maxsize=256)
def _compiled(query: Query, marks: tuple[int | str, ...]) -> tuple[str, Any, Any, _Shape]:
    rows = query(*marks)
    ordered = rows if rows.query.order_by else rows.order_by("pk")
    compiler: Any = ordered.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    columns = [column for column, *_ in compiler.select]
    return sql, parameters, compiler.get_converters(columns), _shape(compiler.klass_info, columns)


def _shape(selected: dict[str, Any], columns: list[Any]) -> _Shape:
    positions, others = selected["select_fields"], selected.get("related_klass_infos", ())
    return _Shape(
        selected["model"],
        [columns[position].target.attname for position in positions],
        slice(positions[0], positions[-1] + 1),
        [(other["field"].name, _shape(other, columns)) for other in others],
    )

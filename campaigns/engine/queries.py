"""Queries whose SQL is compiled once. Django takes ten times as long to build one as to run it.

This leans on Django's private parts, so only `loading.py` may import it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL
from django.db.models.signals import post_init

# Rows of one kind, given an id or a tuple of ids for each of its arguments.
Query = Callable[..., QuerySet]
Value = int | tuple[int, ...]
# A row as the database gives it. Its id comes first.
Cells = tuple[Any, ...]


class CannotCompile(TypeError):
    """Running this query again with other values could give the wrong rows."""


@dataclass(frozen=True)
class _Position:
    """Stands among the SQL's parameters for one of the query's arguments."""

    index: int


@dataclass(frozen=True)
class _Shape:
    """Where one model's columns lie in a row, and those of the rows selected with it."""

    model: type[Model]
    names: list[str]
    columns: slice
    related: list[tuple[str, "_Shape"]]

    @classmethod
    def of(cls, selected: dict[str, Any], columns: list[Any]) -> "_Shape":
        positions, others = selected["select_fields"], selected.get("related_klass_infos", ())
        model = selected["model"]
        if model.__init__ is not Model.__init__ or post_init.has_listeners(model):
            raise CannotCompile(f"{model.__name__} has work to do when a row is made.")
        return cls(
            model,
            [columns[position].target.attname for position in positions],
            slice(positions[0], positions[-1] + 1),
            [(other["field"].name, cls.of(other, columns)) for other in others],
        )

    def build(self, row: list[Any]) -> Model | None:
        values = row[self.columns]
        if values[0] is None:
            return None
        # As unpickling does. The constructor takes five times as long.
        built = self.model.__new__(self.model)
        vars(built).update(zip(self.names, values, strict=True), _state=ModelState())
        built._state.adding, built._state.db = False, DEFAULT_DB_ALIAS
        for name, shape in self.related:
            built._state.fields_cache[name] = shape.build(row)
        return built


class Compiled:
    """It gives rows oldest first, unless the query has an order."""

    def __init__(self, query: Query, arguments: int) -> None:
        # Its arguments are expressions, so whatever is done with them is done by the database.
        rows: Any = query(*(RawSQL("%s", [_Position(at)]) for at in range(arguments)))
        asked = rows.query
        if (
            asked.values_select
            or asked.annotations
            or asked.extra
            or rows._prefetch_related_lookups
        ):
            raise CannotCompile("A query must select rows, and nothing else.")
        ordered = rows if asked.order_by else rows.order_by("pk")
        compiler = ordered.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        # Any other might have been worked out in Python, as `now()` is, and would be kept for ever.
        if not all(isinstance(each, _Position) for each in parameters):
            raise CannotCompile("A query may compare only with its arguments, True and False.")
        columns = [column for column, *_ in compiler.select]
        self._sql, self._positions = sql.replace("%%", "%%%%"), [each.index for each in parameters]
        self._converters = compiler.get_converters(columns)
        self._shape = _Shape.of(compiler.klass_info, columns)

    def fetch(self, values: Sequence[Value]) -> list[Cells]:
        # By name, since Django is slow to rewrite a query that takes them by position for SQLite.
        ids: dict[str, int] = {}
        marks = []
        for index, value in enumerate(values):
            group = value if isinstance(value, tuple) else (value,)
            named = {f"id{index}_{at}": each for at, each in enumerate(group)}
            ids |= named
            marks.append(", ".join([f"%({name})s" for name in named]) or "NULL")
        if not {*map(type, ids.values())} <= {int}:
            raise CannotCompile("A query takes only ids.")
        sql = self._sql % tuple([marks[index] for index in self._positions])
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, ids)
            return list(cursor.fetchall())

    def build(self, rows: list[Cells]) -> list[Any]:
        connection, converted = connections[DEFAULT_DB_ALIAS], list(map(list, rows))
        for row in converted:
            for position, (steps, column) in self._converters.items():
                for step in steps:
                    row[position] = step(row[position], column, connection)
        return list(map(self._shape.build, converted))


compiled = cache(Compiled)

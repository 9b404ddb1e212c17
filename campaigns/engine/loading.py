"""A table's rows, each read from the database when it is first asked for.

Every method gives a complete answer. What has been read before affects only its speed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from campaigns.engine.kinds import STORED, Stored
from campaigns.engine.queries import Cells, Query, Value, compiled
from campaigns.models import Campaign, CastMember
from characters.models import Character, Recorded

Row = TypeVar("Row", bound=Recorded)
# A query, and the values to run it with.
Read = tuple[Query, tuple[Value, ...]]

# Beyond this, the whole kind is read. A database takes only so many parameters.
MOST_IDS = 500
# SQLite raises an error if asked for a larger id.
LARGEST_ID = 2**63 - 1


def fetch(read: Read) -> list[Cells]:
    query, values = read
    return compiled(query, len(values)).fetch(values)


def build(read: Read, rows: list[Cells]) -> list[Any]:
    query, values = read
    return compiled(query, len(values)).build(rows) if rows else []


def read_now(query: Query, *values: Value) -> list[Any]:
    return build((query, values), fetch((query, values)))


class TableRows:
    """A row is read once and then shared, so a command sees its own changes.

    Follow a row's foreign keys by id, through this class: `row.member` would be a second copy.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.table_id = campaign, campaign.pk
        stored = STORED.at(campaign).values()
        self._kinds: dict[Any, Stored] = {kind.model: kind for kind in stored if kind.loaded}
        self._fetched: dict[Read, list[Cells]] = {}
        # By kind, oldest first. Those archived since stay, so that they are not read again.
        self._held: dict[Any, list[Any]] = defaultdict(list)
        self._indexes: dict[Any, dict[str, dict[Any, list[Any]]]] = defaultdict(dict)
        # What is known to be held: whole kinds, and the rows with these values in a column.
        self._whole: set[Any] = set()
        self._asked: dict[tuple[Any, str], set[int]] = defaultdict(set)
        # Set once every kind is fetched whole, after which the database is not asked again.
        self._is_snapshot = False

    @property
    def kinds(self) -> list[type[Recorded]]:
        return list(self._kinds)

    def rows(self, model: type[Row]) -> list[Row]:
        """All that the table has. Of a Character's rows, that includes every past NPC's."""
        self._hold_all(model)
        return [row for row in self._held[model] if not row.archived]

    def among(self, model: type[Row], ids: Collection[int], *, by: str = "id") -> list[Row]:
        """Those of the table's rows that have one of these ids in a column, oldest first."""
        seen = self._ids_of(links(model).get(by, model))
        self._hold_where(model, by, ids, seen, _among(self._kinds[model], by))
        index = self._index(model, by)
        found = (row for each in set(ids) for row in index.get(each, ()) if not row.archived)
        return sorted(found, key=_age)

    def find(self, model: type[Row], row_id: int | None) -> Row | None:
        found = self.among(model, [row_id] if row_id else [])
        return found[0] if found else None

    def under(self, parent: Model, model: type[Row], column: str) -> list[Row]:
        """The rows whose `column` points to `parent`, oldest first."""
        self._hold_under(model, column, [parent.pk])
        return [row for row in self._index(model, column).get(parent.pk, ()) if not row.archived]

    def held(self) -> Iterator[Recorded]:
        """Whatever has been read or created so far."""
        return (row for rows in self._held.values() for row in rows)

    def begin_from(self, other: "TableRows", copies: Iterable[Any]) -> None:
        """Hold copies of all that the other holds, and any more that are given."""
        self._whole = set(other._whole)
        self._asked.update({question: set(ids) for question, ids in other._asked.items()})
        for row in sorted(copies, key=_age):
            self.creating(row)

    def creating(self, row: Recorded) -> None:
        if type(row) in self._kinds:
            self._held[type(row)].append(row)

    def changed(self, row: Model, characters: list[int]) -> None:
        self._indexes.pop(type(row), None)

    def _fetch(self, read: Read) -> list[Cells]:
        if read not in self._fetched:
            self._fetched[read] = fetch(read)
        return self._fetched[read]

    def _read(self, query: Query, *ids: int) -> list[Any]:
        """For rows that are not recorded, such as seats."""
        read = (query, (self.table_id, *ids))
        return build(read, self._fetch(read))

    def _hold(self, model: type[Recorded], query: Query, *ids: tuple[int, ...]) -> None:
        """A row that is held already stays as it is, though the database may differ."""
        read: Read = (query, (self.table_id, *ids))
        held = self._index(model, "id")
        if fresh := build(read, [cells for cells in self._fetch(read) if cells[0] not in held]):
            self._held[model] = sorted([*self._held[model], *fresh], key=_age)
            del self._indexes[model]

    def _hold_all(self, model: type[Recorded]) -> None:
        if model not in self._whole:
            self._hold(model, self._kinds[model].query)
            self._whole.add(model)

    def _hold_under(self, model: type[Recorded], column: str, ids: Collection[int]) -> None:
        """Only held parents join the query, since one that a row points to may be gone."""
        held = self._held_ids(links(model)[column])
        self._hold_where(model, column, ids, held, _under(model, column))

    def _hold_where(
        self, model: Any, column: str, ids: Collection[int], others: Iterable[int], query: Query
    ) -> None:
        """Load the rows for these ids, and for the `others` too, so that a loop makes one query."""
        asked = self._asked[model, column]
        if asked.issuperset(ids):
            return
        if not (self._is_snapshot or model in self._whole):
            wanted = {*ids, *others} - asked
            if len(wanted) <= MOST_IDS and max(wanted) <= LARGEST_ID:
                self._hold(model, query, tuple(sorted(wanted)))
                asked |= wanted
                return
        self._hold_all(model)

    def _held_ids(self, model: type[Model]) -> Iterator[int]:
        if model is Character:
            yield from (member.character_id for member in self._held[CastMember])
        else:
            yield from (row.pk for row in self._held[model])

    def _ids_of(self, target: type[Model]) -> Iterator[int]:
        """The ids of the target's rows that are held, or that a held row points to."""
        for model, rows in self._held.items():
            for column, other in (("id", model), *links(model).items()):
                if other is target:
                    yield from filter(None, (getattr(row, column) for row in rows))

    def _index(self, model: type[Recorded], column: str) -> dict[Any, list[Any]]:
        indexes = self._indexes[model]
        if column not in indexes:
            index = indexes[column] = {}
            for row in self._held[model]:
                index.setdefault(getattr(row, column), []).append(row)
        return indexes[column]


def _age(row: Model) -> int:
    return int(row.pk)


@cache
def links(model: type[Model], to: type[Model] = Recorded) -> dict[str, Any]:
    """The model's foreign keys to subclasses of `to`: each column, with the model it points to."""
    keys = (field for field in model._meta.fields if field.is_relation)
    related: dict[str, Any] = {field.attname: field.related_model for field in keys}
    return {column: other for column, other in related.items() if issubclass(other, to)}


@cache
def _among(kind: Stored, column: str) -> Query:
    def query(table: int, ids: tuple[int, ...]) -> QuerySet:
        return kind.query(table).filter(**{f"{column}__in": ids})

    return query


@cache
def _under(model: type[Recorded], column: str) -> Query:
    """The parents belong to the table, so this query need not filter by the table too."""

    def query(table: int, ids: tuple[int, ...]) -> QuerySet:
        return model.objects.filter(**{f"{column}__in": ids})

    return query

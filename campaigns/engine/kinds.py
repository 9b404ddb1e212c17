"""The one declaration of a stored kind, which its room lists in its Feature's `stored`."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from django.db.models import Model, QuerySet

from campaigns.engine.registry import Registry
from campaigns.models import CastMember

# Given every row of a kind and a table's id, the rows that belong in that table's state.
Loader = Callable[[QuerySet, int], QuerySet]


def through(path: str, *, bringing: str = "", **where: Any) -> Loader:
    """`path` leads to the Campaign. `bringing` names a row that is read along with each."""

    def load(rows: QuerySet, table: int) -> QuerySet:
        found = rows.filter(**{path: table}, **where)
        return found.select_related(bringing) if bringing else found

    return load


def characters_at(table: int) -> QuerySet:
    return CastMember.objects.filter(campaign=table).values("character")


def of_characters(rows: QuerySet, table: int) -> QuerySet:
    return rows.filter(character__in=characters_at(table))


of_table = through("campaign")
of_open_scenes = through("scene__campaign", scene__ended=False)


@dataclass(frozen=True, eq=False)
class Stored:
    model: type[Model]
    _: KW_ONLY
    # Without it, the kind is not in `TableState.rows`.
    loaded: Loader | None = None

    def query(self, table: int) -> QuerySet:
        assert self.loaded
        return self.loaded(self.model._default_manager.all(), table)


# By the model's label.
STORED: Registry[Stored] = Registry()

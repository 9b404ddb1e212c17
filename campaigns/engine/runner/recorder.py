"""Every write to a game row goes through here, which is what makes undo exact."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Literal, NotRequired, TypedDict

from django.apps import apps
from django.db import models

from campaigns.engine.runner.columns import check_fits
from campaigns.engine.runner.store import Store
from campaigns.engine.state import TableState
from characters.derived.writer import NewRow
from characters.models import Character, Recorded
from rules.resolvers.periods import Period

# A row's model, by its label, and its id.
Key = tuple[str, int]
Columns = dict[str, Any]


class Change(TypedDict):
    """One write to one row. With no columns, it only notes that the command relied on the row."""

    model: str
    pk: int
    # The Characters who own or owned the row, so that undo can check limits such as Inventory.
    characters: list[int]
    before: Columns
    after: Columns
    # The keys below let undo replay this change after an earlier action is taken back. `reset`: the
    # columns would have got these values whatever they held before.
    reset: NotRequired[bool]
    # The column was to go down by this much, though it may have stopped at 0.
    by: NotRequired[int]
    # The change got a fallen Character up as a side effect. Skip it if they never fell.
    if_down: NotRequired[bool]
    # The row was archived while clearing up, and the command did not name it.
    swept: NotRequired[bool]
    # This period ended for the Character.
    ends: NotRequired[str]
    # The change is part of the turn passing automatically after the action.
    passing: NotRequired[bool]


def key_of(row: models.Model) -> Key:
    return row._meta.label_lower, row.pk


def row_in(change: Change) -> Key:
    return change["model"], change["pk"]


def alters(change: Change) -> bool:
    return change["before"] != change["after"]


def rows_altered(changes: Iterable[Change]) -> set[Key]:
    return {row_in(change) for change in changes if alters(change)}


def change_to(row: models.Model, before: Columns, after: Columns) -> Change:
    """For a row that already has its new values."""
    owner = row.pk if isinstance(row, Character) else getattr(row, "character_id", None)
    owners = sorted(pk for pk in {owner, before.get("character_id")} if pk and before != after)
    model, pk = key_of(row)
    return Change(model=model, pk=pk, characters=owners, before=before, after=after)


class Recorder:
    def __init__(self, state: TableState, store: Store) -> None:
        self.state = state
        self.store = store
        self.changes: list[Change] = []

    @property
    def touched(self) -> set[int]:
        """The ids of the Characters whose rows have changed."""
        return {pk for change in self.changes for pk in change["characters"]}

    def create(self, row: NewRow) -> NewRow:
        check_fits(row)
        self.state.creating(row)
        self.store.insert(row)
        self._note(row, before={"archived": True}, after={"archived": False})
        return row

    def update(self, row: models.Model, **values: Any) -> None:
        old, new = self._write(row, values)
        if changed := [column for column in new if new[column] != old[column]]:
            self._note(row, {c: old[c] for c in changed}, {c: new[c] for c in changed})

    def reset(self, row: models.Model, **values: Any) -> None:
        """As `update`, for values that do not follow from the old ones: all SP back, no Chance."""
        self._note(row, *self._write(row, values))["reset"] = True

    def lower(self, row: models.Model, column: str, *, by: int) -> None:
        """As `update`, for healing: down to 0 at most."""
        self._note(row, *self._write(row, {column: max(0, getattr(row, column) - by)}))["by"] = by

    def archive(self, row: Recorded) -> None:
        self.update(row, archived=True)

    def note_end(self, character: Character, period: Period) -> None:
        self.changes.append(change_to(character, {}, {}) | {"ends": period.value})

    def note_named(self, rows: Collection[Recorded]) -> None:
        """Note the rows that the form named, and mark any other archived row as `swept`."""
        named = dict.fromkeys(map(key_of, rows))
        for change in self.changes:
            if change["after"] == {"archived": True} and row_in(change) not in named:
                change["swept"] = True
        self.changes[:0] = [change_to(row, {}, {}) for row in dict.fromkeys(rows)]

    @contextmanager
    def marking(self, flag: Literal["passing", "if_down"]) -> Iterator[None]:
        """Set one of a Change's flags on all that are made meanwhile."""
        start = len(self.changes)
        yield
        for change in self.changes[start:]:
            change[flag] = True

    def _write(self, row: models.Model, values: Columns) -> tuple[Columns, Columns]:
        old = _columns(row, values)
        for name, value in values.items():
            setattr(row, name, value)
        new = _columns(row, values)
        if changed := [column for column in new if new[column] != old[column]]:
            check_fits(row)
            self.store.update(row, changed)
        return old, new

    def _note(self, row: models.Model, before: Columns, after: Columns) -> Change:
        self.changes.append(change := change_to(row, before, after))
        if alters(change):
            self.state.changed(row, change["characters"])
        return change


def _columns(row: models.Model, names: Iterable[str]) -> Columns:
    columns = [row._meta.get_field(name).attname for name in names]  # type: ignore[union-attr]
    return {column: deepcopy(getattr(row, column)) for column in columns}


def put_back(changes: list[Change]) -> None:
    for change in filter(alters, reversed(changes)):
        rows = apps.get_model(change["model"])._base_manager
        rows.filter(pk=change["pk"]).update(**change["before"])

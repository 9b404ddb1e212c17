"""Every write to a game row goes through here, which is what makes undo exact."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, TypedDict

from django.apps import apps
from django.db import models

from campaigns.runner.columns import check_fits
from campaigns.state import TableState
from characters.models import Character, Recorded
from characters.writer import NewRow


class Change(TypedDict):
    model: str
    pk: int
    # Whom the row belongs or belonged to. Limits such as the Inventory's span a Character's rows.
    characters: list[int]
    before: dict[str, Any]
    after: dict[str, Any]


class Recorder:
    def __init__(self, state: TableState) -> None:
        self.state = state
        self.changes: list[Change] = []

    def create(self, row: NewRow) -> NewRow:
        check_fits(row)
        self.state.creating(row)
        row.save(force_insert=True)
        self._note(row, before={"archived": True}, after={"archived": False})
        return row

    def update(self, row: models.Model, **values: Any) -> None:
        old = _columns(row, values)
        for name, value in values.items():
            setattr(row, name, value)
        new = _columns(row, values)
        changed = [column for column in new if new[column] != old[column]]
        if changed:
            check_fits(row)
            row.save(update_fields=changed)
            self._note(row, {c: old[c] for c in changed}, {c: new[c] for c in changed})

    def archive(self, row: Recorded) -> None:
        self.update(row, archived=True)

    def _note(self, row: models.Model, before: dict[str, Any], after: dict[str, Any]) -> None:
        owner = row.pk if isinstance(row, Character) else getattr(row, "character_id", None)
        owners = sorted(pk for pk in {owner, before.get("character_id")} if pk)
        model = row._meta.label_lower
        self.changes.append(
            Change(model=model, pk=row.pk, characters=owners, before=before, after=after)
        )
        self.state.changed(row, owners)


def _columns(row: models.Model, names: Iterable[str]) -> dict[str, Any]:
    columns = [row._meta.get_field(name).attname for name in names]  # type: ignore[union-attr]
    return {column: deepcopy(getattr(row, column)) for column in columns}


def put_back(changes: list[Change]) -> None:
    for change in reversed(changes):
        rows = apps.get_model(change["model"])._base_manager
        rows.filter(pk=change["pk"]).update(**change["before"])

"""Updating the effects written at a table when the entries that they name get new UUIDs."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet

# For each Pack of a table, by id and in order of name: every old UUID of it, with the new one.
Moves = Mapping[int, Mapping[str, str]]


def repoint(rows: QuerySet, columns: Iterable[str], moves: Moves) -> None:
    """An effect written at the table means the entry of the first Pack that had its UUID."""
    first = {old: new for uuids in reversed(list(moves.values())) for old, new in uuids.items()}
    for column in columns:
        stored = rows.values_list("pk", column).iterator()
        changed = [(pk, new) for pk, old in stored if (new := _repointed(old, first, moves)) != old]
        for pk, value in changed:
            rows.filter(pk=pk).update(**{column: value})


def _repointed(value: Any, uuids: Mapping[str, str], moves: Moves) -> Any:
    if isinstance(value, list):
        return [_repointed(each, uuids, moves) for each in value]
    if not isinstance(value, dict):
        return uuids.get(value, value)
    if isinstance(pack := value.get("pack"), int):  # An NPC's effects mean its own Pack's.
        uuids = {**uuids, **moves.get(pack, {})}
    return {key: _repointed(each, uuids, moves) for key, each in value.items()}

"""Checking a column against its declared type, and renumbering the ids and pictures in it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

from django.apps import apps
from django.db.models import Model
from pydantic import ValidationError

from campaigns.engine.facts import Facts
from campaigns.engine.projection.cards import FACTS
from campaigns.models import Campaign
from rules.codec import BadValue, in_plain_words
from rules.typed_json import adapter

_model = cache(apps.get_model)


class Mover(Protocol):
    """One direction of a move: out to a file, or in from one."""

    ruleset: str
    # The row that the value is in, by column.
    row: Mapping[str, Any]

    def id(self, model: type[Model], old: int) -> int: ...

    def picture(self, name: str) -> str: ...


@dataclass
class Move:
    """What a `when_moved` function gets. Models go by label, as `rules` cannot import them."""

    mover: Mover
    changed: bool = False

    def apply(self, mark: Callable[[Any, "Move"], Any], old: Any) -> Any:
        new = mark(old, self)
        if new != old:
            self.changed = True
        return new

    def id(self, label: str, old: int) -> int:
        return self.mover.id(_model(label), old)


def moved(kind: Any, stored: Any, mover: Mover) -> Any:
    """Raises BadValue. A key that the type does not have is refused, as it might be an id."""
    kind = _facts_of_card(mover) if kind is Facts else kind
    if isinstance(stored, dict):
        # Its keys may be ids. Sorting them makes SQLite and PostgreSQL number them in one order.
        stored = json.loads(json.dumps(stored, sort_keys=True))
    typed, move = adapter(kind), Move(mover)
    read, write = typed.validator.validate_python, typed.serializer.to_python
    try:
        after = read(stored, extra="forbid", context=move)
    except ValidationError as error:
        raise in_plain_words(error) from None
    if not move.changed:
        return stored
    return _with_changes(stored, write(read(stored), mode="json"), write(after, mode="json"))


def _facts_of_card(mover: Mover) -> type[Facts]:
    kind, known = str(mover.row.get("kind")), FACTS.at(Campaign(ruleset=mover.ruleset))
    if kind not in known:
        raise BadValue(f"belongs to a “{kind[:40]}” card, which this release does not know")
    return known[kind]


def _with_changes(stored: Any, before: Any, after: Any) -> Any:
    """Only the ids change, so what an earlier release stored gains no keys and loses none."""
    if before == after:
        return stored
    if isinstance(stored, list):
        return list(map(_with_changes, stored, before, after))
    if isinstance(stored, dict) and list(before) == list(after) and set(stored) <= set(before):
        return {key: _with_changes(stored[key], before[key], after[key]) for key in stored}
    return after

"""Copies of the table in memory, which can be wound back and played forward. None is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Model

from campaigns.engine.kinds import DECLARED, Stored
from campaigns.engine.lines import Line
from campaigns.engine.loading import links
from campaigns.engine.projection.log import whole_telling
from campaigns.engine.runner.recorder import (
    Change,
    Columns,
    Key,
    Recorder,
    alters,
    key_of,
    row_in,
    rows_altered,
)
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.store import Memory
from campaigns.engine.state import TableState
from campaigns.engine.undo.counts import BuiltOn
from campaigns.engine.undo.undoing import UNDOINGS
from campaigns.models import CastMember, Event, PackChoice
from characters.models import Character, Recorded
from rules.models import Entry, Pack

MEMBER, CHARACTER = CastMember._meta.label_lower, Character._meta.label_lower


@dataclass
class Step:
    """An Event, with those of its changes that are to be played."""

    event: Event
    changes: list[Change]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return whole_telling(self.event)

    @cached_property
    def told_to_players(self) -> str:
        """The search text of all that any Player reads of it."""
        event = self.event
        return event.secret_text if event.secret_facts and event.audience.exists() else event.text

    @cached_property
    def about(self) -> set[int]:
        return {pk for line in self.lines for pk in line.about}

    @cached_property
    def altered(self) -> set[Key]:
        return rows_altered(self.changes)


class Timeline(Recorder):
    def __init__(self, state: TableState, rows: dict[Key, Any]) -> None:
        self.rows = {key: copy(row) for key, row in rows.items()}
        members = [row for row in self.rows.values() if isinstance(row, CastMember)]
        for member in members:
            member.character = self.rows[CHARACTER, member.character_id]
        self.member_ids = {member.character_id: member.pk for member in members}
        copied = TableState(self.rows[key_of(state.campaign)])
        copied.begin_from(state, self.rows.values())
        copied.packs = [row for row in self.rows.values() if isinstance(row, Pack)]
        super().__init__(copied, Memory())

    def set(self, key: Key, values: Columns) -> None:
        self.update(self.rows[key], **values)

    def values(self, key: Key, columns: Iterable[str]) -> Columns:
        return {column: getattr(self.rows[key], column) for column in columns}

    def wind_back(self, changes: list[Change]) -> None:
        for change in changes[::-1]:
            self.set(row_in(change), change["before"])

    def has(self, key: Key) -> bool:
        return not getattr(self.rows.get(key), "archived", False)

    def member(self, member_id: int) -> CastMember | None:
        """The member, or None if they are not in this timeline's cast."""
        return self.state.find(CastMember, member_id)

    def parents(self, key: Key) -> Iterator[Key]:
        """The game rows that this row depends on. A Character's rows depend on its cast member."""
        own = [key] if key[0] == CHARACTER else []
        for label, pk in (*own, *_parents(self.rows[key])):
            is_cast = label == CHARACTER and pk in self.member_ids
            yield (MEMBER, self.member_ids[pk]) if is_cast else (label, pk)


class Fork:
    """The table as it `was`, beside the table `without` some actions."""

    def __init__(self, state: TableState, rows: dict[Key, Any]) -> None:
        self.undoing = UNDOINGS.at(state.campaign)
        self.was, self.without = Timeline(state, rows), Timeline(state, rows)
        # The Events that `without` has skipped.
        self.gone: set[Key] = set()
        # Only these columns can differ, by row.
        self._watched: dict[Key, set[str]] = defaultdict(set)

    def skip(self, step: Step) -> None:
        self.gone.add(key_of(step.event))
        for change in step.changes:
            self.was.set(row_in(change), change["after"])
        self.watch(step.changes)

    def watch(self, changes: list[Change]) -> None:
        for change in filter(alters, changes):
            self._watched[row_in(change)] |= change["after"].keys()

    def differs(self, key: Key) -> set[str]:
        one, other = vars(self.was.rows[key]), vars(self.without.rows[key])
        return {column for column in self._watched.get(key, ()) if one[column] != other[column]}

    def kind(self, key: Key) -> Stored:
        return DECLARED[type(self.was.rows[key])]

    def differs_beyond_counts(self, key: Key) -> bool:
        return bool(self.differs(key) - self.kind(key).carried.keys())

    def differs_only_in_counts(self) -> bool:
        return not any(map(self.differs_beyond_counts, self._watched))

    def owners(self, keys: Iterable[Key]) -> set[int]:
        """The cast members whose rows these are."""
        rows = (row for key in keys for row in (key, *self.was.parents(key)))
        return {pk for label, pk in rows if label == MEMBER}

    def differing(self) -> list[Key]:
        return [key for key in self._watched if self.differs(key)]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Roll both timelines back if the block raises BuiltOn."""
        self.was.changes, self.without.changes = [], []
        try:
            yield
        except BuiltOn:
            self.was.wind_back(self.was.changes)
            self.without.wind_back(self.without.changes)
            raise


def rows_for(state: TableState, changes: list[Change]) -> dict[Key, Any]:
    """The rows in play, and those that would be in play with these changes wound back.

    The changes touch no other row, so a timeline can read any other from the database.
    """
    state.hold_what_is_in_play()
    held = list(state.held())
    characters = [row.character for row in held if isinstance(row, CastMember)]
    rows: dict[Key, Any] = {
        key_of(row): row for row in (*held, *characters, state.campaign, *state.packs)
    }
    owners = {(CHARACTER, pk) for change in changes for pk in change["characters"]}
    found = _fetch({*map(row_in, changes), *owners} - rows.keys())
    while found:
        rows |= found
        wanted = {parent for row in found.values() for parent in _parents(row)}
        choices = (row for row in found.values() if isinstance(row, PackChoice))
        wanted |= {(Pack._meta.label_lower, choice.pack_id) for choice in choices}
        # Skip members still in the cast, or this would load every Scene that they were ever in.
        parents = [key for key, row in found.items() if key[0] != MEMBER or row.archived]
        children = {key_of(row): row for row in _children(state, parents)}
        found = _fetch(wanted - rows.keys()) | {
            k: children[k] for k in children.keys() - rows.keys()
        }
    _check_entries(changes)
    return rows


def _fetch(keys: Iterable[Key]) -> dict[Key, Any]:
    return {
        key_of(row): row
        for model, ids in _by_model(keys).items()
        for row in model._base_manager.in_bulk(ids).values()
    }


def _by_model(keys: Iterable[Key]) -> dict[type[Model], list[int]]:
    ids = defaultdict(list)
    for label, pk in keys:
        ids[apps.get_model(label)].append(pk)
    return ids


def _parents(row: Model) -> Iterator[Key]:
    for column, model in links(type(row)).items() if isinstance(row, Recorded) else ():
        if pk := getattr(row, column):
            yield model._meta.label_lower, pk


def _children(state: TableState, parents: Iterable[Key]) -> Iterator[Model]:
    """The rows that point to these, such as the gear of someone who has left the cast."""
    ids = _by_model(parents)
    for kind in state.kinds:
        for column, model in links(kind).items():
            if model in ids:
                yield from kind.objects.filter(**{f"{column}__in": ids[model]})


def _check_entries(changes: list[Change]) -> None:
    """Refuse if winding back would restore a reference to an entry that has been deleted."""
    kinds: dict[str, type[Model]] = {c["model"]: apps.get_model(c["model"]) for c in changes}
    named = {
        (model._meta.label_lower, pk)
        for change in changes
        for column, model in links(kinds[change["model"]], Entry).items()
        if (pk := change["before"].get(column))
    }
    for label, _ in named - _fetch(named).keys():
        kind = apps.get_model(label)._meta.verbose_name
        raise Refusal(f"That goes back to a {kind} that has since been deleted from its Pack.")

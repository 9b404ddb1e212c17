"""Working out how the table would stand without one action, and what was built on it.

Two timelines are wound back to just before the action. `was` then goes through everything as it
happened. `without` skips the action, and takes each later one that can stand without it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from django.db.models import Model

from campaigns.models import Event
from campaigns.runner.recorder import Change, Columns, Key, row_in
from campaigns.state import TableState
from campaigns.undo import grounds
from campaigns.undo.counts import BuiltOn, latest
from campaigns.undo.timeline import Fork, Step, rows_for
from characters.conditions import end_period
from rules.resolvers.periods import Period


@dataclass
class Outcome:
    # The later Events that would have to go too, oldest first.
    built_on: list[Event] = field(default_factory=list)
    # New records for those that stay, where they would have started from other values.
    records: dict[Event, list[Change]] = field(default_factory=dict)
    # What stays of the action itself: the passing of the turn.
    passing: list[Change] = field(default_factory=list)
    values: dict[Model, Columns] = field(default_factory=dict)


def reckon(state: TableState, action: list[Event], later: list[Event]) -> Outcome:
    """Both lists are oldest first."""
    rows = rows_for(state, [each for event in (*action, *later) for each in event.changes or ()])
    # An archived row is deleted with its entry, when an author deletes that.
    steps = [
        Step(event, [each for each in event.changes or () if row_in(each) in rows])
        for event in (*action, *later)
    ]
    going, staying = steps[: len(action)], steps[len(action) :]
    outcome = _outcome(state, rows, going, staying)
    last = going[-1]
    passing = [*takewhile(lambda each: "passing" in each, reversed(last.changes))][::-1]
    if not (passing and outcome.built_on):
        return outcome
    # The action ended a turn, and play has gone on in the next. That turn may stay begun.
    going[-1] = Step(last.event, last.changes[: -len(passing)])
    with suppress(BuiltOn):
        other = _outcome(state, rows, going, staying, passing)
        outcome = min(outcome, other, key=lambda each: len(each.built_on))
    return outcome


def _outcome(
    state: TableState,
    rows: dict[Key, Any],
    going: list[Step],
    staying: list[Step],
    passing: Sequence[Change] = (),
) -> Outcome:
    fork, outcome, between = Fork(state, rows), Outcome(), Step(Event(), list(passing))
    for step in reversed([*going, between, *staying]):
        fork.was.wind_back(step.changes)
        fork.without.wind_back(step.changes)
    for step in going:
        fork.skip(step)
    if passing:
        outcome.passing = _take(fork, between)
    for step in staying:
        try:
            with fork.attempt():
                record = _take(fork, step)
        except BuiltOn:
            fork.skip(step)
            outcome.built_on.append(step.event)
        else:
            if record != step.event.changes:
                outcome.records[step.event] = record
    for key in fork.differing():
        outcome.values[rows[key]] = fork.without.values(key, fork.differs(key))
    return outcome


def _take(fork: Fork, step: Step) -> list[Change]:
    """Play it in both timelines, and return its record as `without` would have made it."""
    grounds.check_before(fork, step)
    members = grounds.members_at_risk(fork, step)
    allowed = fork.undoing.excesses(fork.without.state, members)
    record = []
    for change in step.changes:
        record += _carry(fork, change)
        fork.was.set(row_in(change), change["after"])
    grounds.check_after(fork, step)
    # A Director may have overruled a limit, so only passing it by more than they did is a fault.
    passed = fork.undoing.excesses(fork.without.state, members)
    if passed - allowed and passed - (allowed | fork.undoing.excesses(fork.was.state, members)):
        raise BuiltOn
    return record


def _carry(fork: Fork, change: Change) -> list[Change]:
    key = row_in(change)
    if "ends" in change:
        return _end(fork, change)
    if key in fork.gone:
        raise BuiltOn
    if not (differs := fork.differs(key)):
        fork.without.set(key, change["after"])
        return [change]
    if not fork.without.has(key):
        if _needs_no_row(fork, change):
            return []
        raise BuiltOn
    row, carried = fork.without.rows[key], fork.carried(key)
    if differs - carried.keys() and not isinstance(row, fork.undoing.piecemeal):
        raise BuiltOn
    before, after = fork.without.values(key, change["after"]), dict(change["after"])
    for column in () if change.get("reset") else differs & after.keys():
        if column not in carried:
            raise BuiltOn
        after[column] = carried[column](before[column], change["before"][column], after[column])
    fork.without.set(key, after)
    return [change | {"before": before, "after": after}]


def _needs_no_row(fork: Fork, change: Change) -> bool:
    """Clearing away or refreshing whatever is there does not build on any of it."""
    carried = fork.carried(row_in(change))
    bookkeeping = {carried.get(column) for column in change["after"]} == {latest}
    return bookkeeping or "swept" in change or "reset" in change


def _end(fork: Fork, change: Change) -> list[Change]:
    """What the action had removed from the Character would have ended now."""
    state, start = fork.without.state, len(fork.without.changes)
    revived = (fork.without.rows[key] for key in fork.differing() if not fork.was.has(key))
    if not any(getattr(row, "character_id", None) == change["pk"] for row in revived):
        return [change]
    sheet = state.ruleset.sheet(state, state.owner(change["pk"]))
    end_period(fork.without, sheet, Period(change["ends"]))
    made = fork.without.changes[start:]
    fork.watch(made)
    return [each if "ends" in each else each | {"swept": True} for each in made]

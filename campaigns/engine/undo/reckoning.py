"""Working out how the table would stand without one action, and what was built on it.

Two timelines are wound back to just before the action. `was` then goes through everything as it
happened. `without` skips the action, and takes each later one that can stand without it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from campaigns.engine.runner.recorder import Change, Columns, Key, row_in
from campaigns.engine.state import TableState
from campaigns.engine.undo import grounds
from campaigns.engine.undo.counts import BuiltOn, latest
from campaigns.engine.undo.timeline import Fork, Step, rows_for
from campaigns.models import Event
from campaigns.models.event import PACK_EDIT
from characters.derived.conditions import end_period
from rules.resolvers.periods import Period


@dataclass
class Reckoning:
    # The later Events that would have to go too, oldest first.
    built_on: list[Event] = field(default_factory=list)
    # New `changes` for the Events that stay, where they would have started from other values.
    records: dict[Event, list[Change]] = field(default_factory=dict)
    # What stays of the action itself: the passing of the turn.
    passing: list[Change] = field(default_factory=list)
    values: dict[Model, Columns] = field(default_factory=dict)
    # The action followed from an edit to a Pack, and the Pack as it is now still requires it.
    defies_a_pack: bool = False


def reckon(state: TableState, action: list[Event], later: list[Event]) -> Reckoning:
    """Both lists are oldest first."""
    rows = rows_for(state, [each for event in (*action, *later) for each in event.changes or ()])
    # A few rows can be deleted for good, such as the choice of a Pack with that Pack.
    steps = [
        Step(event, [each for each in event.changes or () if row_in(each) in rows])
        for event in (*action, *later)
    ]
    going, staying = steps[: len(action)], steps[len(action) :]
    outcome = _outcome(state, rows, going, staying)
    if outcome.built_on and (other := _with_the_turn_passed(state, rows, going, staying)):
        return min(outcome, other, key=lambda each: len(each.built_on))
    return outcome


def _with_the_turn_passed(
    state: TableState, rows: dict[Key, Any], going: list[Step], staying: list[Step]
) -> Reckoning | None:
    """The outcome if the action is taken back but the turn that it ended stays ended."""
    *first, last = going
    deed, passing = list(last.changes), list[Change]()
    while deed and "passing" in deed[-1]:
        passing.insert(0, deed.pop())
    with suppress(BuiltOn):
        if passing:
            return _outcome(state, rows, [*first, Step(last.event, deed)], staying, passing)
    return None


def _outcome(
    state: TableState,
    rows: dict[Key, Any],
    going: list[Step],
    staying: list[Step],
    passing: Sequence[Change] = (),
) -> Reckoning:
    fork, outcome, between = Fork(state, rows), Reckoning(), Step(Event(), list(passing))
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
    if going[0].event.command == PACK_EDIT:
        members, excesses = fork.owners(fork.differing()), fork.undoing.excesses
        now = excesses(fork.was.state, members)
        outcome.defies_a_pack = not excesses(fork.without.state, members) <= now
    return outcome


def _take(fork: Fork, step: Step) -> list[Change]:
    """Play it in both timelines, and return its record as `without` would have made it."""
    if any(ground(fork, step) for ground in grounds.BEFORE):
        raise BuiltOn
    members, excesses = _members_at_risk(fork, step), fork.undoing.excesses
    already = excesses(fork.without.state, members)
    record = []
    for change in step.changes:
        record += _carry(fork, change)
        fork.was.set(row_in(change), change["after"])
    if any(ground(fork, step) for ground in grounds.AFTER):
        raise BuiltOn
    now = excesses(fork.without.state, members)
    # A Director may have overruled a limit, so only passing it by more than they did is a fault.
    if not now <= already and not now <= already | excesses(fork.was.state, members):
        raise BuiltOn
    return record


def _members_at_risk(fork: Fork, step: Step) -> set[int]:
    """The members whom the step might take past a limit. Checking everyone's sheet is slow."""
    ids = fork.was.member_ids
    given = {ids[pk] for change in step.changes for pk in change["characters"] if pk in ids}
    touched = step.about | given | fork.owners(step.altered)
    return touched & fork.owners(fork.differing()) if fork.differs_only_in_counts() else touched


def _carry(fork: Fork, change: Change) -> list[Change]:
    """Make the change in `without`, and return what that took."""
    key = row_in(change)
    if "ends" in change:
        return _end(fork, change)
    if key in fork.gone:
        raise BuiltOn  # It reveals or withdraws an Event that is taken back.
    if not fork.differs(key):
        fork.without.set(key, change["after"])
        return [change]
    conflicts = fork.differs(key) - fork.kind(key).carried.keys()
    if "if_down" in change and conflicts & change["after"].keys():
        fork.watch([change])
        return []
    if fork.without.has(key):
        return [_carry_over(fork, change)]
    if not _needs_no_row(fork, change):
        raise BuiltOn
    return []


def _carry_over(fork: Fork, change: Change) -> Change:
    """Replay a change on a row that exists in both timelines, but with different values."""
    key = row_in(change)
    if not fork.kind(key).piecemeal and fork.differs_beyond_counts(key):
        raise BuiltOn
    before, after = fork.without.values(key, change["after"]), dict(change["after"])
    if "by" in change:
        after = {column: max(0, now - change["by"]) for column, now in before.items()}
    elif "reset" not in change:
        for column in fork.differs(key) & after.keys():
            if not (carry := fork.kind(key).carried.get(column)):
                raise BuiltOn
            after[column] = carry(before[column], change["before"][column], after[column])
    fork.without.set(key, after)
    return change | {"before": before, "after": after}


def _needs_no_row(fork: Fork, change: Change) -> bool:
    """Whether the change can be skipped if its row is gone, as clearing up or a reset can."""
    carried = fork.kind(row_in(change)).carried
    bookkeeping = {carried.get(column) for column in change["after"]} == {latest}
    return bookkeeping or "swept" in change or "reset" in change


def _end(fork: Fork, change: Change) -> list[Change]:
    """Replay the end of a period, which also ends whatever the taking back has restored."""
    state, start = fork.without.state, len(fork.without.changes)
    revived = (fork.without.rows[key] for key in fork.differing() if not fork.was.has(key))
    if not any(getattr(row, "character_id", None) == change["pk"] for row in revived):
        return [change]
    sheet = state.ruleset.sheet(state, state.owner(change["pk"]))
    end_period(fork.without, sheet, Period(change["ends"]))
    made = fork.without.changes[start:]
    fork.watch(made)
    return [each if "ends" in each else each | {"swept": True} for each in made]

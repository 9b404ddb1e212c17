"""Keeping what was read from the log, so that an open page reads only the Events since.

Nothing is kept from inside a transaction, whose Events may yet be rolled back.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from django.db import connection
from django.db.models import Q

from campaigns.engine.index import is_routine, stored
from campaigns.engine.state import TableState, remembered
from campaigns.models import Event

WITH_A_LINK = Q(facts__icontains="[[") | Q(secret_facts__icontains="[[")
# After this many Events, starting afresh costs no more than catching up.
MOST_BEHIND = 2_000


class Dated(Protocol):
    @property
    def sequence(self) -> int: ...


Found = TypeVar("Found", bound=Dated)
Value = TypeVar("Value")


class Trace(NamedTuple):
    """As much of an Event as shows whether it is worth reading. It covers secret lines too."""

    sequence: int
    tags: str
    text: str
    secret_text: str
    amends: list[int]
    has_link: bool

    def has(self, *tags: object) -> bool:
        return all(stored(str(tag)) in self.tags for tag in tags)

    @property
    def is_routine(self) -> bool:
        return is_routine(self.tags)

    def says(self, folded: str) -> bool:
        return folded in self.text or folded in self.secret_text


@dataclass
class _Slot:
    # A sequence number, and the value as of then.
    kept: tuple[int, Any] | None = None


@lru_cache(maxsize=1024)
def _slot(*key: Hashable) -> _Slot:
    return _Slot()


@remembered
def _changed_since(state: TableState, after: int) -> list[Trace]:
    """The later Events, and the earlier ones that those amend."""
    log = Event.objects.filter(campaign=state.table_id)
    events = log.annotate(has_link=WITH_A_LINK).values_list(*Trace._fields)
    later = [*map(Trace._make, events.filter(sequence__range=(after + 1, state.campaign.sequence)))]
    amended = {sequence for trace in later for sequence in trace.amends if sequence <= after}
    return [*later, *map(Trace._make, events.filter(sequence__in=amended) if amended else ())]


def _kept(
    state: TableState,
    key: Hashable,
    afresh: Callable[[], Value],
    catch_up: Callable[[Value, list[Trace]], Value],
) -> Value:
    slot, now = _slot(state.table_id, state.campaign.created_at, key), state.campaign.sequence
    if (kept := slot.kept) and 0 <= now - kept[0] <= MOST_BEHIND:
        value = catch_up(kept[1], _changed_since(state, kept[0]) if kept[0] < now else [])
    else:
        value = afresh()
    if not connection.in_atomic_block:
        slot.kept = now, value
    return value


def through_routine(state: TableState, key: Hashable, work: Callable[[], Value]) -> Value:
    """What `work` gives, worked out again only after something other than rolls and talk."""
    # Someone may come into sight, or perish, in an action that is also a roll.
    cast = [(m.pk, m.hidden, m.shown_name, m.character.perished) for m in state.at_hand]

    def afresh() -> tuple[object, Value]:
        return cast, work()

    def catch_up(known: tuple[object, Value], changed: list[Trace]) -> tuple[object, Value]:
        return known if known[0] == cast and all(each.is_routine for each in changed) else afresh()

    return _kept(state, key, afresh, catch_up)[1]


def gathered(
    state: TableState,
    key: Hashable,
    find: Callable[[Q], Iterable[Found]],
    worth_reading: Callable[[Trace], bool],
    most: int | None = None,
) -> tuple[Found, ...]:
    """The newest that `find` gives, which reads the Events that a query names, newest first."""

    def afresh() -> tuple[Found, ...]:
        return tuple(islice(find(Q(sequence__lte=state.campaign.sequence)), most))

    def catch_up(known: tuple[Found, ...], changed: list[Trace]) -> tuple[Found, ...]:
        if not {each.sequence for each in changed}.isdisjoint(each.sequence for each in known):
            return afresh()
        if not (likely := [each.sequence for each in changed if worth_reading(each)]):
            return known
        every = sorted([*find(Q(sequence__in=likely)), *known], key=lambda each: -each.sequence)
        return tuple(dict.fromkeys(every))[:most]

    return _kept(state, key, afresh, catch_up)

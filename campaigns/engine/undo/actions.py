"""Which Events make up an action, and which one Undo and Redo would act on."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import QuerySet

from campaigns.engine.lines import Line, LineKind, from_facts
from campaigns.engine.projection.log import whole_telling
from campaigns.engine.runner.recorder import rows_altered
from campaigns.engine.state import TableState
from campaigns.engine.undo.undoing import UNDOINGS
from campaigns.models import Event
from campaigns.models.event import RECORDED, TAKINGS_BACK

# Redo is on offer for this many Events at most, talk included.
REDO_LASTS = 200

_STANDING = Event.objects.filter(RECORDED).exclude(command__in=TAKINGS_BACK)


@dataclass(frozen=True)
class UndoTarget:
    """What a button would take back or put back."""

    sequence: int
    summary: str


def _weight(line: Line) -> tuple[bool, bool]:
    return line.kind is not LineKind.SCENE, line.minor


def summary(event: Event) -> str:
    """The Event's main line: a Scene's start if there is one, else the first that is not minor."""
    lines = sorted(whole_telling(event), key=_weight)
    if not lines:
        return "A small change"
    return f"{lines[0].who} speaks" if lines[0].is_talk else lines[0].summary


def is_a_deed(event: Event) -> bool:
    return any(not line.minor for line in whole_telling(event))


def standing(table_id: int, after: int, upto: int) -> QuerySet[Event]:
    """The actions that stand, newest first."""
    events = _STANDING.filter(campaign=table_id, sequence__gt=after, sequence__lte=upto)
    return events.defer("text", "secret_text", "tags").order_by("-sequence")


def _unbroken(event: Event, neighbours: Iterable[Event]) -> list[Event]:
    return list(takewhile(lambda each: each.action == event.action, neighbours))


def _up_to(state: TableState, event: Event) -> list[Event]:
    """This Event's action so far, oldest first, back to where another action interrupted it."""
    if event.action == event.sequence:
        return [event]
    before = standing(state.campaign.pk, event.action - 1, event.sequence - 1).iterator(20)
    return [*reversed(_unbroken(event, before)), event]


def _from_its_last_sequel(state: TableState, events: list[Event]) -> list[Event]:
    sequels = UNDOINGS.at(state.campaign).sequels
    starts = [at for at, event in enumerate(events) if event.command in sequels]
    return events[max(starts, default=0) :]


def last_action(state: TableState) -> list[Event]:
    """What Undo takes back, oldest first: an action whole, or just a ruling or a late answer."""
    newest = state.newest_record()
    if newest and newest.command in TAKINGS_BACK:
        newest = standing(state.campaign.pk, 0, newest.sequence).first()
    if newest is None:
        return []
    events = _up_to(state, newest)
    is_ruling = newest.command in UNDOINGS.at(state.campaign).rulings
    is_whole = events[0].sequence == newest.action and not is_ruling
    return events if is_whole else _from_its_last_sequel(state, events)


def action_of(state: TableState, event: Event) -> list[Event]:
    """The Events that “Take this back” on this one removes, oldest first. Sequels go separately."""
    after = standing(state.campaign.pk, event.sequence, state.campaign.sequence).reverse()
    sequels = UNDOINGS.at(state.campaign).sequels
    rest = takewhile(lambda each: each.command not in sequels, _unbroken(event, after.iterator(20)))
    return [*_from_its_last_sequel(state, _up_to(state, event)), *rest]


def last_taking_back(state: TableState) -> Event | None:
    """The undo that Redo would reverse. None once a Director acts or anyone alters its rows."""
    event = state.newest_record(after=state.campaign.sequence - REDO_LASTS, by_a_director=True)
    if event is None or event.command not in TAKINGS_BACK:
        return None
    since = [
        each for each in state.records(after=event.sequence) if each.command not in TAKINGS_BACK
    ]
    altered = rows_altered(event.changes or ())
    return None if any(altered & rows_altered(each.changes) for each in since) else event


def next_undo(state: TableState) -> UndoTarget | None:
    events = last_action(state)
    return UndoTarget(events[-1].sequence, summary(events[0])) if events else None


def next_redo(state: TableState) -> UndoTarget | None:
    if event := last_taking_back(state):
        return UndoTarget(
            event.sequence, from_facts(event.secret_facts)[0].asides[0].removesuffix(".")
        )
    return None

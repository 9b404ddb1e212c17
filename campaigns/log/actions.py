"""Which Events the next undo takes back."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.log.lines import from_facts
from campaigns.models import Campaign, Event
from campaigns.queries import read_one


@dataclass(frozen=True)
class NextUndo:
    sequence: int
    summary: str


def _undoable(table_id: int, upto: int) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=table_id, undone=False, changes__isnull=False)
    return events.filter(sequence__lte=upto).order_by("-sequence")


def _newest(table_id: int, upto: int) -> QuerySet[Event]:
    return _undoable(table_id, upto).only("sequence", "action", "facts", "secret_facts")[:1]


def next_undo(campaign: Campaign) -> NextUndo | None:
    event = read_one(_newest, campaign.pk, campaign.sequence)
    if event is None:
        return None
    lines = from_facts(event.secret_facts or event.facts)
    return NextUndo(event.sequence, lines[0].summary if lines else "")


def events_to_undo(campaign: Campaign) -> list[Event]:
    """The newest action's Events, newest first.

    An action that waited on a card may have others in its midst, which are never taken back with
    it. If one of them built on its beginning, that stays for a later undo: putting old values back
    now would overwrite newer ones.
    """
    newest = read_one(_newest, campaign.pk, campaign.sequence)
    if newest is None:
        return []
    events: list[Event] = []
    built_on: set[tuple[str, int]] = set()
    for event in _undoable(campaign.pk, campaign.sequence).filter(sequence__gte=newest.action):
        if event.action != newest.action:
            built_on |= _subjects(event)
        elif built_on & _subjects(event):
            break
        else:
            events.append(event)
    return events


def _subjects(event: Event) -> set[tuple[str, int]]:
    changes = event.changes or ()
    rows = {(change["model"], change["pk"]) for change in changes}
    rows.add((Event._meta.label_lower, event.pk))  # A reveal changes the Event of its roll.
    return rows | {("character", pk) for change in changes for pk in change["characters"]}

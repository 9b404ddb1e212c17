"""Undoing a disclosure makes a secret of it again, in the log as well as on the table."""

from dataclasses import replace

from campaigns.log.index import index
from campaigns.log.lines import SECRET, from_facts, to_facts
from campaigns.models import Discovery, Event, PreparedScene
from campaigns.runner.recorder import Change

# Rows whose making or archiving tells the Players something: a Weakness found, a Scene started.
_TELLING_ROWS = {model._meta.label_lower for model in (Discovery, PreparedScene)}


def discloses(event: Event) -> bool:
    """Judged by what it changed, so that no command has to remember to say so."""
    return bool(event.facts) and any(map(_uncovers, event.changes or ()))


def _uncovers(change: Change) -> bool:
    before = change["before"]
    was_secret = before.get("hidden") or before.get("alias") or before.get("revealed") is False
    return bool(was_secret) or change["model"] in _TELLING_ROWS


def withdraw(event: Event) -> None:
    """Leave it to the Directors alone."""
    lines = [
        replace(line, privacy=SECRET) for line in from_facts(event.secret_facts or event.facts)
    ]
    Event.objects.filter(pk=event.pk).update(
        facts=None, secret_facts=to_facts(lines) or None, **index((), lines, let_in=False)
    )
    event.audience.clear()

"""The moments worth remembering, and lines as plain sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from campaigns.engine.lines import Kind, Line
from campaigns.engine.projection.log import EventView
from campaigns.engine.rulesets import Ruleset
from campaigns.history.reading import tagged

_EVERY_TABLES = (Kind("handout", "Handouts"),)


def kinds_of(ruleset: Ruleset) -> tuple[Kind, ...]:
    return (*ruleset.kinds, *_EVERY_TABLES)


@dataclass(frozen=True)
class Moment:
    """The lines of one Event that matter here."""

    event: EventView
    lines: tuple[Line, ...]


class Highlights:
    def __init__(self, ruleset: Ruleset) -> None:
        self._marks = {kind.mark for kind in kinds_of(ruleset) if kind.highlight}

    @property
    def query(self) -> Q:
        return Q(notable=True) & (Q(starred=True) | tagged(self._marks))

    def lines(self, event: EventView) -> tuple[Line, ...]:
        """A roll that was revealed is told again, and counts there."""
        if event.undone or (event.revealed and not event.starred):
            return ()
        if event.starred:
            return main_lines(event)
        return tuple(line for line in event.lines if line.marks & self._marks)

    def among(self, events: Iterable[EventView]) -> Iterable[Moment]:
        return (Moment(event, lines) for event in events if (lines := self.lines(event)))


def main_lines(event: EventView) -> tuple[Line, ...]:
    return tuple(line for line in event.lines if not line.minor) or event.lines


def gist(line: Line) -> str:
    """Who did what, and for a single roll how it went."""
    verdict = line.throws[0].verdict if len(line.throws) == 1 else ""
    return f"{line.summary} ({verdict})" if verdict else line.summary


def sentence(line: Line) -> str:
    quote = " ".join(full_stop(row.strip()) for row in line.quote.splitlines() if row.strip())
    return f"{gist(line)}: “{quote}”" if quote else full_stop(gist(line))


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", ",", ":", ";", "…", "”", "。")) else f"{text}."

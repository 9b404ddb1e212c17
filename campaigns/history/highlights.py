"""The moments worth remembering, and lines as plain sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from campaigns.engine.lines import Line, SharedMark
from campaigns.engine.projection.log import EventView
from campaigns.engine.rulesets import Ruleset
from campaigns.history.reading import tagged
from rules.direction import isolated, set_apart
from rules.resolvers.terms import Term


def marks_of(ruleset: Ruleset) -> tuple[Term, ...]:
    return (*ruleset.marks, *SharedMark)


@dataclass(frozen=True)
class Excerpt:
    """The lines of one Event that matter here."""

    event: EventView
    lines: tuple[Line, ...]


class Highlights:
    def __init__(self, ruleset: Ruleset) -> None:
        self._marks = set(marks_of(ruleset)) - ruleset.routine_marks

    @property
    def query(self) -> Q:
        return Q(notable=True) & (Q(starred=True) | tagged(self._marks))

    def lines(self, event: EventView) -> tuple[Line, ...]:
        """Its highlights. A revealed secret roll has none, since its public copy has them."""
        if event.undone or (event.revealed and not event.starred):
            return ()
        if event.starred:
            return main_lines(event)
        return tuple(line for line in event.lines if line.marks & self._marks)

    def among(self, events: Iterable[EventView]) -> Iterable[Excerpt]:
        return (Excerpt(event, lines) for event in events if (lines := self.lines(event)))


def main_lines(event: EventView) -> tuple[Line, ...]:
    return tuple(line for line in event.lines if not line.is_slight) or event.lines


def gist(line: Line) -> str:
    """Who did what, and for a single roll how it went."""
    verdict = line.throws[0].verdict if len(line.throws) == 1 else ""
    return f"{line.summary} ({verdict})" if verdict else line.summary


def sentence(line: Line) -> str:
    """Talk that chose no voice is quoted as it was typed."""
    text = line.quote if line.is_talk and not line.voice else line.words
    quote = " ".join(full_stop(row.strip()) for row in text.splitlines() if row.strip())
    if line.acted:
        return f"{set_apart(line.who)} {set_apart(quote)}"
    return (
        f"{isolated(gist(line))}: “{set_apart(quote)}”"
        if quote
        else isolated(full_stop(gist(line)))
    )


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", ",", ":", ";", "…", "”", "。")) else f"{text}."

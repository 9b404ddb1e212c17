"""One Character's story: their timeline, and the moments behind the ruleset's ledgers."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from campaigns.engine.projection.log import EventView
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.rulesets import Ledger, LedgerEntry
from campaigns.engine.state import TableState
from campaigns.history.chapters import Chapter, holding
from campaigns.history.finding import Found, in_chapters
from campaigns.history.highlights import Excerpt, full_stop, gist, main_lines
from campaigns.history.names import Concerns, concerning
from campaigns.history.reading import STANDING, read, tagged
from campaigns.models import CastMember


def notable_events(
    state: TableState, viewer: Viewer, member: CastMember, where: Q
) -> Iterator[EventView]:
    where &= STANDING & Q(notable=True) & tagged([member.pk])
    return read(state.campaign.pk, viewer, where, newest_first=True, batch=100)


def timeline(state: TableState, viewer: Viewer, member: CastMember, before: int | None) -> Found:
    concerns = concerning(member, viewer)

    def moments() -> Iterator[Excerpt]:
        where = Q(sequence__lt=before or state.campaign.sequence + 1)
        for event in notable_events(state, viewer, member, where):
            lines = main_lines(event) if event.starred else event.lines
            theirs = filter(concerns, lines)
            if kept := tuple(line for line in theirs if event.starred or line.marks):
                yield Excerpt(event, kept)

    return in_chapters(state.campaign, viewer, moments())


@dataclass(frozen=True)
class LedgerRow:
    """A ledger's entry, with the Event behind it if the viewer may read that."""

    entry: LedgerEntry
    chapter: Chapter | None = None
    told: str = ""


def ledgers(
    state: TableState, viewer: Viewer, member: CastMember
) -> list[tuple[Ledger, list[LedgerRow]]]:
    kept = state.ruleset.ledgers(state, viewer, member) if viewer.sees_numbers(member) else ()
    sequences = {entry.since for ledger in kept for entry in ledger.entries}
    events = read(state.campaign.pk, viewer, Q(sequence__in=sequences))
    concerns = concerning(member, viewer)
    told = {event.sequence: words for event in events if (words := _told(event, concerns))}
    chapter_of = holding(state.campaign, viewer, list(told))
    return [
        (
            ledger,
            [LedgerRow(e, chapter_of.get(e.since), told.get(e.since, "")) for e in ledger.entries],
        )
        for ledger in kept
    ]


def _told(event: EventView, concerns: Concerns) -> str:
    theirs = [line for line in event.lines if concerns(line)]
    return " ".join(full_stop(gist(line)) for line in [e for e in theirs if not e.minor] or theirs)

"""The log in chapters: one for each game session, after a prologue of whatever came before."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Campaign, GameSession

PROLOGUE = 0


@dataclass(frozen=True)
class Chapter:
    number: int
    # The sequence numbers of its first Event and of its last.
    first: int
    last: int
    began_at: datetime
    id: int | None = None
    title: str = ""
    is_open: bool = False
    # The Event that closed it. What follows was done between game sessions.
    closed_at: int | None = None
    came: tuple[str, ...] = ()
    recap: str = ""
    has_draft: bool = False

    @property
    def label(self) -> str:
        return f"Game session {self.number}" if self.number else "Before the first game session"

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label

    @property
    def span(self) -> Q:
        return Q(sequence__range=(self.first, self.last))


def chapters(campaign: Campaign, viewer: Viewer, low: int, high: int) -> list[Chapter]:
    """Those numbered from `low` to `high`, in order."""
    rows = campaign.game_sessions.filter(number__range=(low, high + 1)).defer("recap_text")
    sessions = list(rows.order_by("number").prefetch_related("came"))
    ends = [*(session.first_sequence - 1 for session in sessions), campaign.sequence]
    found = [Chapter(PROLOGUE, 1, ends[0], campaign.created_at)] if low <= PROLOGUE else []
    found += [_chapter(row, end, viewer) for row, end in zip(sessions, ends[1:], strict=True)]
    return [chapter for chapter in found if chapter.number <= high]


def _chapter(session: GameSession, last: int, viewer: Viewer) -> Chapter:
    return Chapter(
        number=session.number,
        first=session.first_sequence,
        last=last,
        began_at=session.began_at,
        id=session.pk,
        title=session.title,
        is_open=session.last_sequence is None,
        closed_at=session.last_sequence,
        came=tuple(seat.name for seat in sorted(session.came.all(), key=lambda seat: seat.pk)),
        recap=viewer.reads(session.recap),
        has_draft=viewer.is_director and bool(session.recap_draft),
    )


def every_chapter(campaign: Campaign, viewer: Viewer) -> list[Chapter]:
    return chapters(campaign, viewer, PROLOGUE, campaign.session_number)


def numbered(campaign: Campaign, viewer: Viewer, number: int) -> Chapter | None:
    if number > campaign.session_number:
        return None
    return next(iter(chapters(campaign, viewer, number, number)), None)


def last_with_a_recap(campaign: Campaign, viewer: Viewer, before: int) -> Chapter | None:
    """For a Player, skips any recap that holds nothing but secrets."""
    sessions = campaign.game_sessions.filter(number__lt=before).exclude(recap="")
    recaps = sessions.order_by("-number").values_list("number", "recap")
    number = next((number for number, recap in recaps if viewer.reads(recap)), None)
    return numbered(campaign, viewer, number) if number else None


def number_at(campaign: Campaign, sequence: int) -> int:
    begun = campaign.game_sessions.filter(first_sequence__lte=sequence).order_by("-first_sequence")
    return begun.values_list("number", flat=True).first() or PROLOGUE


def holding(campaign: Campaign, viewer: Viewer, sequences: list[int]) -> dict[int, Chapter]:
    """The chapter of each of these Events."""
    if not sequences:
        return {}
    low, high = (number_at(campaign, edge(sequences)) for edge in (min, max))
    found = chapters(campaign, viewer, low, high)
    firsts = [chapter.first for chapter in found]
    return {sequence: found[bisect_right(firsts, sequence) - 1] for sequence in sequences}

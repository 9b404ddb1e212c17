"""Opening and closing game sessions, with the table locked. The caller saves `KEPT`."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from campaigns.log.lines import FIGHT, SCENE, TURN, Line
from campaigns.models import Campaign, GameSession

# The campaign's own note of its game sessions, which spares every roll a query.
KEPT = ("session_number", "played_at")
LONGEST_SILENCE = timedelta(hours=12)
FURTHEST_AHEAD = timedelta(days=3653)


def is_play(public: Iterable[Line]) -> bool:
    """Talk, prep and tending a sheet go on between game sessions too."""
    return any(line.throws or line.mark in (SCENE, FIGHT, TURN) for line in public)


def note_play(campaign: Campaign) -> None:
    """The next Event is play, and so needs a game session."""
    now, last = timezone.now(), campaign.played_at
    if last is None or (now - last > LONGEST_SILENCE and latest(campaign).opened_itself):
        begin(campaign, opened_itself=True)
    campaign.played_at = now


def latest(campaign: Campaign) -> GameSession:
    return campaign.game_sessions.get(number=campaign.session_number)


def begin(campaign: Campaign, *, title: str = "", opened_itself: bool = False) -> GameSession:
    """It starts with the next Event, and closes one that was left open."""
    if campaign.played_at:
        forgotten = latest(campaign)
        finish(campaign, forgotten, at=campaign.sequence, came=who_played(forgotten))
    campaign.session_number += 1
    campaign.played_at = timezone.now()
    return campaign.game_sessions.create(
        number=campaign.session_number,
        title=title,
        first_sequence=campaign.sequence + 1,
        opened_itself=opened_itself,
    )


def finish(campaign: Campaign, session: GameSession, *, at: int, came: Iterable[int]) -> None:
    session.last_sequence = at
    session.save(update_fields=["last_sequence"])
    session.came.set(came)
    campaign.played_at = None


def who_played(session: GameSession) -> list[int]:
    """The seats that have done something in the open since it began."""
    events = session.campaign.events.filter(sequence__gte=session.first_sequence)
    events = events.filter(facts__isnull=False, seat__isnull=False)
    return list(events.values_list("seat", flat=True).distinct())

"""Opening and closing game sessions, with the table locked. The next Event saves the campaign."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone

from campaigns.engine.lines import Line, LineKind, Voice
from campaigns.engine.runner.play import when_played
from campaigns.engine.runner.recorder import Recorder
from campaigns.models import Campaign, Card, GameSession

LONGEST_SILENCE = timedelta(hours=12)
GOODBYES = timedelta(hours=1)
FURTHEST_AHEAD = timedelta(days=3653)


@when_played
def _note_action(action: Recorder, public: Sequence[Line]) -> None:
    """Open a game session when play begins. Answering a card left from the last opens none."""
    campaign = action.state.campaign
    going_on = _is_going_on(campaign)
    stages = any(line.kind in (LineKind.SCENE, LineKind.FIGHT, LineKind.TURN) for line in public)
    if not (going_on or stages) and _finishes_a_leftover(action):
        return
    if not going_on and (stages or any(_opens_play(campaign, line) for line in public)):
        begin(campaign, opened_itself=True)
    elif going_on and (stages or any(map(_is_play, public))):
        campaign.played_at = timezone.now()


def _is_play(line: Line) -> bool:
    """Chat, prep, threads and tending a sheet go on between game sessions too."""
    return bool(line.throws) or line.is_in_character or line.kind in (LineKind.CLUE, LineKind.CLOCK)


def _opens_play(campaign: Campaign, line: Line) -> bool:
    """In a wrap-up clocks are ticked, and Players say goodbye in the voices of their Leads."""
    if line.kind is LineKind.CLOCK or (line.voice is Voice.LEAD and _has_just_closed(campaign)):
        return False
    return _is_play(line)


def _has_just_closed(campaign: Campaign) -> bool:
    closing = latest(campaign).last_sequence if campaign.session_number else None
    since = timezone.now() - GOODBYES
    return campaign.events.filter(sequence=closing or 0, created_at__gt=since).exists()


def _is_going_on(campaign: Campaign) -> bool:
    if campaign.played_at is None:
        return False
    silent = timezone.now() - campaign.played_at > LONGEST_SILENCE
    return not (silent and latest(campaign).opened_itself)


def _finishes_a_leftover(action: Recorder) -> bool:
    """Whether it answers a card left from the last game session.

    If so, the cards that it deals are dated as leftovers too, such as Fate after a waiting hit.
    """
    campaign, label = action.state.campaign, Card._meta.label_lower
    touched = {change["pk"] for change in action.changes if change["model"] == label}
    earlier = Card._base_manager.filter(pk__in=touched, since__lte=campaign.sequence)
    since = max(earlier.values_list("since", flat=True), default=None)
    if since is None or not campaign.session_number or _is_after_the_end(campaign, since):
        return False
    for card in action.state.rows(Card):
        if card.since > campaign.sequence:
            action.update(card, since=since)
    return True


def _is_after_the_end(campaign: Campaign, sequence: int) -> bool:
    """Whether the Event came after the latest game session was closed or fell silent."""
    if campaign.played_at is None:
        return sequence > (latest(campaign).last_sequence or 0)
    end = campaign.played_at + LONGEST_SILENCE
    return campaign.events.filter(sequence=sequence, created_at__gt=end).exists()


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
    """The seats that have done something public since it began."""
    events = session.campaign.events.filter(sequence__gte=session.first_sequence)
    events = events.filter(facts__isnull=False, seat__isnull=False)
    return list(events.values_list("seat", flat=True).distinct())

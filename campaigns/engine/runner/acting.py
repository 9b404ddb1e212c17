"""The one way to change a seat or the campaign itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.engine.locking import locked
from campaigns.engine.rulesets import ruleset_of
from campaigns.engine.runner import wording
from campaigns.engine.runner.play import Play, outside_undo
from campaigns.engine.runner.refusals import Forbidden, Stale
from campaigns.engine.runner.store import announce
from campaigns.models import Campaign, Seat


@contextmanager
def acting(seat: Seat, name: str, *, directing: bool = False) -> Iterator[Play]:
    """As `outside_undo`, with the seat read again: it may have changed since the request began."""
    try:
        with outside_undo(seat, name) as play:
            play.seat = still_seated(play.campaign, seat, directing=directing)
            yield play
    except Campaign.DoesNotExist:
        raise Stale("This campaign has been deleted.") from None


@contextmanager
def off_the_record(seat: Seat) -> Iterator[tuple[Campaign, Seat]]:
    """Lock the table and wake its screens, but log nothing: for what is private or anonymous."""
    try:
        with locked(seat.campaign_id) as campaign:
            check_open(campaign)
            yield campaign, still_seated(campaign, seat)
            announce(campaign.pk)
    except Campaign.DoesNotExist:
        raise Stale("This campaign has been deleted.") from None


def still_seated(campaign: Campaign, seat: Seat, *, directing: bool = False) -> Seat:
    now = campaign.seats.filter(pk=seat.pk, removed=False).first()
    if now is None:
        raise Forbidden("You no longer have a seat at this table.")
    if (now.link_hash, now.user_id) != (seat.link_hash, seat.user_id):
        raise Stale("Your seat changed a moment ago. Look again and retry.")
    if directing and not now.is_director:
        raise Forbidden(wording.directors_only(campaign))
    return now


def check_open(campaign: Campaign) -> None:
    """An archived campaign's contents cannot change, though its seats still can."""
    if campaign.archived:
        director = ruleset_of(campaign).director
        raise Stale(f"This campaign is archived. A {director} can reopen it from its settings.")

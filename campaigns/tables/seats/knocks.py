"""A browser asks for a seat, and waits for someone at the table to answer.

From the invite it asks a Director to let it in. From a sealed seat it asks a Player to confirm who
it is. Either way it has already made the seat's next link, which the answer puts in force.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from campaigns.engine.locking import locked
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.store import announce
from campaigns.models import Seat
from rules.typed_json import from_json, to_json

# The most knocks that a seat keeps of each kind (seated or not). A new one pushes out the oldest.
MOST = 3


@dataclass(frozen=True)
class Knock:
    link_hash: str
    # Whether the browser holds the seat, sealed, rather than waiting at the invite.
    seated: bool
    account_id: int | None = None

    @property
    def id(self) -> str:
        return self.link_hash[:16]

    @property
    def code(self) -> str:
        """Shown to whoever asks, so that the answer goes to that browser and no other."""
        return f"{int(self.link_hash[-8:], 16) % 10_000:04}"


def every_knock(seat: Seat) -> list[Knock]:
    return from_json(list[Knock], seat.knocks)


def set_knocks(seat: Seat, knocks: Iterable[Knock]) -> None:
    seat.knocks = list(map(to_json, knocks))


def knocks_on(seat: Seat, *, seated: bool) -> list[Knock]:
    return [each for each in every_knock(seat) if each.seated == seated]


def add(seat: Seat, knock: Knock) -> None:
    with _changing(seat) as now:
        if now.link_hash != seat.link_hash:
            raise Stale("That seat changed a moment ago. Look again and retry.")
        alike = [each for each in knocks_on(now, seated=knock.seated) if each != knock]
        alike.append(knock)
        set_knocks(now, knocks_on(now, seated=not knock.seated) + alike[-MOST:])


def drop(seat: Seat, knock_id: str) -> None:
    with _changing(seat) as now:
        set_knocks(now, [each for each in every_knock(now) if each.id != knock_id])


@contextmanager
def _changing(seat: Seat) -> Iterator[Seat]:
    """Screens are woken but nothing is logged: anyone with the invite can knock."""
    with locked(seat.campaign_id) as campaign:
        now = campaign.seats.filter(pk=seat.pk, removed=False).first()
        if now is None:
            raise Stale("That seat is no longer at this table.")
        yield now
        now.save(update_fields=["knocks"])
        announce(campaign.pk)

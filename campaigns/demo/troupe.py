"""A demo's Director and Players, who play through the same runner as anyone."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from campaigns.engine.rulesets import ruleset_of
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from campaigns.engine.state import TableState
from campaigns.history.game_sessions.sittings import latest
from campaigns.models import Campaign, Card, CastMember, Event, Seat
from campaigns.tables.seats.seating import found_campaign, new_guest, take_seat
from characters.derived.writer import NewRow
from rules.library import E
from rules.rulesets import RulesetKey


class LoadedDice(random.Random):
    """Falls as the script says, so that the demo tells the same story on every install."""

    faces: list[int]

    def randint(self, a: int, b: int) -> int:
        return self.faces.pop(0) if self.faces else b // 2


def evening(weeks_from_now: int) -> datetime:
    today = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0)
    return today + timedelta(weeks=weeks_from_now)


class Troupe:
    def __init__(self, campaign: str, ruleset: RulesetKey) -> None:
        user = new_guest(directs=True)
        self.director = found_campaign(
            user=user,
            name=campaign,
            seat_name=ruleset_of(Campaign(ruleset=ruleset.value)).director,
            ruleset=ruleset.value,
        )
        self.table_id = self.director.campaign_id

    def seat(self, name: str) -> Seat:
        return take_seat(campaign=self.director.campaign, user=new_guest(), name=name)

    @property
    def state(self) -> TableState:
        return TableState(Campaign.objects.get(pk=self.table_id))

    def member(self, name: str) -> CastMember:
        return next(each for each in self.state.members if each.character.name == name)

    def entry(self, model: type[E], name: str) -> E:
        return next(each for each in self.state.library.offered(model) if each.name == name)

    def latest(self, model: type[NewRow]) -> NewRow:
        return max(self.state.rows(model), key=lambda row: row.pk)

    def card(self, kind: str) -> Card:
        return next(card for card in self.state.rows(Card) if card.kind == kind)

    def do(self, seat: Seat, command: str, /, rolls: tuple[int, ...] = (), **fields: Any) -> None:
        data = QueryDict(mutable=True)
        for name, value in fields.items():
            values = value if isinstance(value, list) else [value]
            data.setlist(name, [str(getattr(each, "pk", each)) for each in values])
        dice = LoadedDice()
        dice.faces = list(rolls)
        run(COMMANDS.at(seat.campaign)[command], seat, data, dice=dice)

    def direct(self, command: str, /, **fields: Any) -> None:
        self.do(self.director, command, **fields)

    def say(self, name: str, text: str) -> None:
        """A Lead's Player speaks as them, and the Director as an NPC."""
        member = self.member(name)
        seat = self.state.seat(member.seat_id) or self.director
        self.do(seat, "say", speaker=member, text=text)

    def star(self) -> None:
        """Star the latest Event."""
        self.direct("star", sequence=self.state.campaign.sequence, starred="on")

    @contextmanager
    def past_session(self, title: str, *, weeks_ago: int, recap: str) -> Iterator[None]:
        """Play a game session, close it with its recap, and move it back in time."""
        self.direct("open_session", title=title)
        yield
        self.direct("close_session")
        campaign, began = self.state.campaign, evening(-weeks_ago)
        session = latest(campaign)
        self.direct("write_recap", session=session, text=recap, publish="on")
        campaign.game_sessions.filter(pk=session.pk).update(began_at=began)
        first = session.first_sequence if session.number > 1 else 1
        events = list(campaign.events.filter(sequence__gte=first).only("campaign", "sequence"))
        for event in events:
            event.created_at = began + timedelta(minutes=event.sequence - session.first_sequence)
        Event.objects.bulk_update(events, ["created_at"])
        if session.number == 1:
            Campaign.objects.filter(pk=campaign.pk).update(created_at=began - timedelta(hours=1))

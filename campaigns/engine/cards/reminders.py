"""What an effect leaves for the Director to do. It waits among the loose ends, blocking nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.cards.dealing import CardField, deal, settle
from campaigns.engine.facts import Facts
from campaigns.engine.lines import Line
from campaigns.engine.projection.buttons import does
from campaigns.engine.projection.cards import card_kind
from campaigns.engine.projection.loose_ends import LooseEnd, loose_end
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember


@dataclass(frozen=True, kw_only=True)
class ReminderFacts(Facts):
    kind = "reminder"

    source: str
    text: str


def remind(play: Play, holder: CastMember, source: str, text: str) -> None:
    facts = ReminderFacts(title="reminder", source=source, text=text)
    deal(play, holder, facts, secret=True, withdrawable=False)


@card_kind(ReminderFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> None:
    return None


@loose_end
def _reminders(state: TableState, viewer: Viewer) -> Iterator[LooseEnd]:
    for card in ReminderFacts.cards(state) if viewer.is_director else ():
        facts = ReminderFacts.on(card)
        title = f"{state.member(card.member_id).character.name}: {facts.source}"
        done = does("Done", "heed_reminder", card=card.pk)
        yield LooseEnd(f"card-{card.pk}", title, facts.text, (done,), pressing=True)


class HeedForm(CommandForm):
    heading = "Put this reminder away"
    submits = (Submit("Done"),)

    card = CardField(ReminderFacts)


@command(HeedForm, director_only=True)
def heed_reminder(play: Play, *, card: Card) -> None:
    settle(play, card)
    facts = ReminderFacts.on(card)
    line = Line(play.seat.name, f"sees to {facts.source}", facts.text, minor=True)
    play.log(line, secret=True)

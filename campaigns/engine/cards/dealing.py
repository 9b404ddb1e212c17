"""What all cards share: dealing, naming one in a form, and withdrawing it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.engine.facts import Facts
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.cards import can_withdraw, members_on, visible_cards
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from rules.resolvers.wording import listed
from rules.typed_json import to_json

ANSWERED = "That card has already been answered or withdrawn."


class CardField(RowField):
    """The card being answered. A stale or repeated answer names one that is gone, and fails."""

    def __init__(self, *kinds: type[Facts]) -> None:
        names = {each.kind for each in kinds}

        def among(state: TableState, viewer: Viewer) -> Iterator[tuple[Card, str]]:
            cards = visible_cards(state, viewer)
            return ((card, "") for card in cards if card.kind in names or not kinds)

        super().__init__(among, missing=ANSWERED)


def deal(
    play: Play, member: CastMember, facts: Facts, *, withdrawable: bool = True, **card: Any
) -> Card:
    """Unless told otherwise, whoever dealt the card may withdraw it."""
    facts = replace(facts, started_by=play.seat.pk) if withdrawable else facts
    card |= {"kind": facts.kind, "member": member, "facts": to_json(facts), "since": play.sequence}
    return play.create(Card(campaign=play.campaign, **card))


def amend(play: Play, card: Card, facts: Facts, **columns: Any) -> None:
    play.update(card, facts=to_json(facts), **columns)


def settle(play: Play, card: Card) -> None:
    play.archive(card)
    play.action = card.action or play.action


def drop_cards_of(play: Play, member: CastMember) -> None:
    """Archive the member's cards. If one involves a second Character, log that it is called off."""
    for card in play.state.rows(Card):
        if member.pk in (card.member_id, card.other_id):
            play.archive(card)
            if card.other_id:
                members = members_on(card, play.state)
                whose = f"{members[0].shown_name}'s {Facts.on(card).title}"
                play.log(Line(whose, "is called off"), about=members, secret=card.secret)


def log_call(
    play: Play, members: list[CastMember], what: str, *, secret: bool, **line: Any
) -> None:
    """Log a call: one line for the members whom everyone can see, and another for the hidden."""
    for hidden in (False, True):
        if group := [member for member in members if member.hidden == hidden]:
            names = listed(member.shown_name for member in group)
            joint = "from" if play.seat.is_director else "for"
            said = Line(play.seat.name, f"{what} {joint} {names}", kind=LineKind.CALL, **line)
            play.log(said, about=group, secret=secret)


class WithdrawForm(CommandForm):
    heading = "Withdraw this card"
    submits = (Submit("Withdraw"),)

    card = CardField()


@command(WithdrawForm)
def withdraw(play: Play, *, card: Card) -> None:
    if not can_withdraw(card, play.viewer):
        director = play.state.ruleset.director
        raise Forbidden(f"Only the {director}, or whoever started it, can withdraw a card.")
    play.archive(card)
    members = members_on(card, play.state)
    line = Line(play.seat.name, f"withdraws {members[0].shown_name}'s {Facts.on(card).title}")
    play.log(line, about=members, secret=card.secret)

"""Offering, agreeing and turning down. Each is its own action, so undo brings the card back."""

from dataclasses import replace

from campaigns.d20.trade.forms import OfferForm, catalogue_seller
from campaigns.d20.trade.offers import TradeFacts, TradeSide, freeze, sides_of
from campaigns.engine.cards.dealing import CardField, amend, deal, settle
from campaigns.engine.facts import Facts
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import members_on, waits_on
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Card, CastMember
from characters.derived.d20.inventory import hand_over, pay
from characters.equipment.handing_out import bring_in
from characters.equipment.holding import must_afford, must_have_room, tell
from characters.equipment.tweaks.drafts import TweakFacts
from characters.in_play.acting import must_be_up
from characters.in_play.d20.marks import Mark
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item
from rules.models.d20 import Equipment
from rules.resolvers.wording import counted


@command(OfferForm)
def offer_trade(
    play: Play,
    *,
    member: CastMember,
    other: CastMember,
    card: Card | None,
    gives: list[Item],
    gives_scales: int,
    takes: list[Item],
    takes_scales: int,
    equipment: list[Equipment],
) -> None:
    if not (gives or takes or equipment or gives_scales or takes_scales):
        raise Refusal("The offer is empty. Choose an item, or type a number of Scales.")
    scenes = {play.state.scene_of(each) for each in (member, other)} - {None}
    play.rule(
        len(scenes) < 2, f"{member.shown_name} and {other.shown_name} are in different Scenes."
    )
    if equipment and (seller := catalogue_seller(member, other)):
        # Catalogue items join the seller's stock now, so that the trade only moves existing items.
        stocked = [Item(equipment=entry) for entry in equipment]
        bring_in(play, stocked, seller, for_sale=True)
        (gives if seller is member else takes).extend(stocked)
    if card:
        settle(play, card)
    sides = {
        member.pk: freeze(play.state, gives, gives_scales),
        other.pk: freeze(play.state, takes, takes_scales),
    }
    facts = TradeFacts(title="trade", sides=sides)
    secret = not (member.is_open or other.is_open)
    offer = deal(play, member, facts, other=other, secret=secret)
    answering = [each for each in (member, other) if waits_on(play.state, play.viewer, each)]
    if len(answering) < 2:
        _tell_of_offer(play, offer, countering=bool(card))
    _agree(play, offer, answering)


def _tell_of_offer(play: Play, card: Card, *, countering: bool) -> None:
    first, second = sides_of(play.state, card)
    verb = "counters, offering" if countering else "offers"
    what = f"{verb} {first.worth} to {second.member.shown_name}"
    what += f" for {second.worth}" if second.worth else ""
    if not first.worth:
        what = f"asks {second.member.shown_name} for {second.worth}"
    line = Line(first.member.shown_name, what, details=play.on_behalf_of(first.member), minor=True)
    play.log(line, about=[first.member, second.member], secret=card.secret)


class AgreeForm(CommandForm):
    heading = "Agree to a trade"
    submits = (Submit("Agree"),)

    card = CardField(TradeFacts)
    # Left out, it is every side that this seat may answer for.
    member = RowField(choices.editable, required=False, missing=choices.NOT_YOURS)


@command(AgreeForm)
def agree_trade(play: Play, *, card: Card, member: CastMember | None) -> None:
    parties = [each for each in members_on(card, play.state) if member in (None, each)]
    if not (mine := list(filter(play.viewer.acts_for, parties))):
        raise Forbidden("That trade is not yours to agree.")
    if not (answering := [each for each in mine if each.pk not in TradeFacts.on(card).agreed]):
        raise Stale("You have already agreed. The other side has yet to answer.")
    _agree(play, card, answering)
    for each in answering if not card.archived else ():
        line = Line(each.shown_name, "agrees to the trade", details=play.on_behalf_of(each))
        play.log(line, about=members_on(card, play.state), secret=card.secret)


def _agree(play: Play, card: Card, answering: list[CastMember]) -> None:
    facts = TradeFacts.on(card)
    facts = replace(facts, agreed=(*facts.agreed, *(each.pk for each in answering)))
    amend(play, card, facts)
    first, second = sides_of(play.state, card)
    if fault := first.fault or second.fault:
        raise Stale(f"{fault} Counter the offer, or turn it down.")
    must_be_up(play, first.member, second.member)
    overloads = dict(facts.overloads)
    for side, facing in ((first, second), (second, first)):
        # Until the Director answers, a refusal would only tell a Player about an NPC's purse.
        if side.agreed or play.viewer.sees_numbers(side.member):
            pk = side.member.pk
            overloads[pk] = _check(play, side, facing, allowed=overloads.get(pk, 0))
    # What a Director has overruled must not then stop the Player who agrees last.
    amend(play, card, replace(facts, overloads=overloads))
    if first.agreed and second.agreed:
        _swap(play, first, second, secret=card.secret, by=play.on_behalf_of(answering[0]))
        settle(play, card)


def _check(play: Play, side: TradeSide, facing: TradeSide, *, allowed: int) -> int:
    member, purse = side.member, side.member.character.scales
    if play.seat.is_director and not member.is_lead and purse < side.scales:
        lacking = side.scales - purse
        play.rule(
            False, f"{member.character.name} has {counted(purse, 'Scale')}, not {side.scales}."
        )
        play.update(member.character, scales=side.scales)
        tell(play, member, f"finds {counted(lacking, 'Scale')}", minor=True)
    must_afford(member, side.scales)
    gaining = [] if _keeps_shop(play, member) else facing.items
    return must_have_room(play, member, gaining=gaining, losing=side.items, allowed=allowed)


def _keeps_shop(play: Play, member: CastMember) -> bool:
    """What a merchant buys goes on the shelf."""
    return bool(sheet_of(play.state, member).stock)


def _swap(
    play: Play, first: TradeSide, second: TradeSide, *, secret: bool, by: tuple[str, ...]
) -> None:
    moves = [
        (a, b.member, _keeps_shop(play, b.member)) for a, b in ((first, second), (second, first))
    ]
    for side, to, for_sale in moves:
        for item in side.items:
            hand_over(play, item, to.character, for_sale=for_sale)
        pay(play, side.member.character, to.character, side.scales)
    # The line is about whoever gives. If both do, it is about the Lead.
    giver, taker = sorted((first, second), key=lambda s: (not s.worth, not s.member.is_lead))
    what, mark = f"gives {giver.worth} to {taker.member.shown_name}", Mark.ITEM
    if taker.worth:
        what = f"trades {giver.worth} to {taker.member.shown_name} for {taker.worth}"
        mark = Mark.TRADE
    line = Line(giver.member.shown_name, what, details=by, mark=mark)
    play.log(line, about=[giver.member, taker.member], secret=secret)


class TurnDownForm(CommandForm):
    heading = "Turn down an offer"
    submits = (Submit("Turn it down"),)

    card = CardField(TradeFacts, TweakFacts)


@command(TurnDownForm)
def turn_down(play: Play, *, card: Card) -> None:
    parties = members_on(card, play.state)
    if not any(map(play.viewer.acts_for, parties)):
        raise Forbidden("That offer is not yours to turn down.")
    settle(play, card)
    what = f"turns down {parties[0].shown_name}'s {Facts.on(card).title}"
    play.log(Line(play.seat.name, what, minor=True), about=parties, secret=card.secret)

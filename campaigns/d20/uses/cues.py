"""The Cue card: take one of its offers, or let the moment pass."""

from collections.abc import Iterator
from dataclasses import dataclass

from django import forms

from campaigns.d20.attacks.volleys import VolleyInProgress
from campaigns.d20.attacks.windows import CueFacts, Offer, attack_of, open_offers
from campaigns.d20.uses.performing import perform
from campaigns.engine.cards.dealing import CardField, settle
from campaigns.engine.lines import Line
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import DiceField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.d20.aims import Aims
from characters.in_play.d20.costs import Usage
from rules.resolvers.effects import sentence


class CueForm(CommandForm):
    heading = "Your Cue"
    submits = (Submit("Let it pass"),)

    card = CardField(CueFacts)
    offer = forms.IntegerField(required=False, widget=forms.HiddenInput)
    dice = DiceField()


@command(CueForm)
def cue(play: Play, *, card: Card, offer: int | None, dice: tuple[int, ...]) -> None:
    """With no offer named, the holder passes. The attack then goes on by itself."""
    holder = play.state.member(card.member_id)
    play.must_play(holder)
    offers = open_offers(play.state, card)
    if offer is not None and offer not in offers:
        raise Stale("That Cue can no longer be used.")
    settle(play, card)
    if offer is None:
        line = Line(holder.shown_name, "lets the Cue pass", minor=True, chore=True)
        play.log(line, about=[holder], secret=card.secret)
    else:
        _take(play, card, holder, *offers[offer], dice)


def _take(
    play: Play, card: Card, holder: CastMember, offer: Offer, usage: Usage, dice: tuple[int, ...]
) -> None:
    subject = play.state.member(offer.subject)
    attacker = play.state.find(CastMember, offer.attacker)
    attack = attack_of(play.state, card)
    in_progress = VolleyInProgress.resume(play, attack) if attack else None
    waiting = in_progress.volley.strikes if in_progress else []
    strikes = [strike for strike in waiting if strike.attacker == offer.attacker]
    aims = Aims(
        targets=tuple(offer.targets(play.state, holder, usage)),
        attacker=attacker,
        ally=subject if subject != holder else None,
        reacting=True,
        guard=strikes[0].guard if strikes else None,
        dice=[dice],
    )
    perform(play, holder, usage, aims, offer.when, offer.situation, about=f"{offer.words}.")
    if in_progress and strikes:
        in_progress.wait(in_progress.volley.stage)


@dataclass(frozen=True)
class CueView:
    """One button, however many moments of a group's attack it could answer."""

    number: int
    name: str
    price: str
    does: str
    rolls: bool
    # Each offer's number and words. The hardest hit is first, as one tap answers that.
    offers: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class CueCard:
    name: str
    cues: tuple[CueView, ...]


def _cue_views(state: TableState, card: Card) -> Iterator[CueView]:
    offers = open_offers(state, card)
    alike: dict[tuple[str, str], dict[int, Offer]] = {}
    for number, (offer, _) in offers.items():
        alike.setdefault((offer.cue, offer.when), {})[number] = offer
    for (_, when), group in alike.items():
        _, usage = offers[min(group)]
        rows = [row for row in usage.usable.rows if row.when == when]
        hardest_first = sorted(group.items(), key=lambda each: -each[1].damage)
        yield CueView(
            number=min(group),
            name=usage.name,
            price=f"{usage.usable.sp_cost} SP" if usage.usable.sp_cost else "",
            does=" ".join(sentence(row, state.library.names_in(usage.source.pack)) for row in rows),
            rolls=usage.rolls_at_once,
            offers=tuple((number, offer.words) for number, offer in hardest_first),
        )


@card_kind(CueFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face | None:
    holder = state.member(card.member_id)
    if not viewer.acts_for(holder):
        return None
    body = CueCard(viewer.name_of(holder), tuple(_cue_views(state, card)))
    return Face(
        "campaigns/d20/cards/cue.html", body, waits_on(state, viewer, holder), can_withdraw=False
    )

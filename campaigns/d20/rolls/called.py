"""A Talent against a Challenge: called for or started, shown as a card, answered in one tap."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from campaigns.d20.rolls.basics import TONES, mark_of
from campaigns.d20.rolls.complications import queue_complications
from campaigns.d20.rolls.modifiers import RollFacts, TickView, Use, freeze_roll, paid_for
from campaigns.engine.cards.dealing import CardField, amend, deal, log_call, settle
from campaigns.engine.cards.groups import group_of, note_answer
from campaigns.engine.lines import Line, Throw
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import DiceField, HiddenTick, TermField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import explained
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.acting import must_be_up
from characters.in_play.rollers import RollersField
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects import RollKind
from rules.resolvers.wording import counted, percent

NO_TWIST = "A Twist lowers the Challenge, and there is nothing below Novice."
TWIST_SUBMITS = tuple(
    Submit(each.label, "with_twist", each.name.lower(), hint="+ Twist", style="with-twist")
    for each in Challenge
    if each != Challenge.NOVICE
)


@dataclass(frozen=True, kw_only=True)
class TalentFacts(RollFacts):
    kind = "talent"

    challenge: Challenge
    drops_raise_minimum: bool
    twist_offered: bool

    def attempt(self, card: Card, *, twist: bool = False) -> Attempt:
        modifiers = self.roller(card, card.member_id).modifiers
        return Attempt(Prowess.NOVICE, self.challenge, twist, modifiers, self.drops_raise_minimum)


def deal_talent(
    play: Play,
    member: CastMember,
    talent: Talent,
    challenge: Challenge,
    *,
    reason: str,
    twist: bool = False,
    secret: bool = False,
    use: Use | None = None,
    group: int | None = None,
) -> None:
    facts = TalentFacts(
        title=f"{talent.label} at {challenge.label}",
        reason=reason,
        challenge=challenge,
        rollers={member.pk: freeze_roll(play, member, RollKind.TALENT, talent, use)},
        drops_raise_minimum=play.campaign.drops_raise_minimum,
        twist_offered=twist,
    )
    deal(play, member, facts, secret=secret, group=group, **paid_for(play, use))


class CallRollForm(CommandForm):
    heading = "Call for a roll"
    director_fields = ("twist", "with_twist", "secret")
    submits_label = "Choose the Challenge. A Twist offers one easier, for a Complication."
    submits = tuple(
        Submit(each.label, "challenge", each.name.lower(), hint=f"needs {each.minimum}")
        for each in Challenge
    )

    members = RollersField(label="Who rolls")
    talent = TermField(Talent)
    reason = forms.CharField(label="To do what? (optional)", max_length=200, required=False)
    twist = TickField(label="Offer a Twist", widget=HiddenTick)
    secret = TickField(label="In secret: only Directors see the card and the result")
    challenge = TermField(Challenge)
    # A button sends one field, so this one stands for both `challenge` and `twist`.
    with_twist = TermField(Challenge, label="Challenge, with a Twist", required=False)

    def prepare(self) -> None:
        if self.viewer.is_director:
            self.submits += TWIST_SUBMITS
            self.fields["challenge"].required = not self["with_twist"].data
        else:
            self.heading, self.submits_label = "Make a roll", "What Challenge did the Director set?"
        self.choose_only_one("members")

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        if challenge := given.pop("with_twist", None):
            given.update(challenge=challenge, twist=True)
        return given


@command(CallRollForm)
def call_roll(
    play: Play,
    *,
    members: list[CastMember],
    talent: Talent,
    challenge: Challenge,
    reason: str,
    twist: bool = False,
    secret: bool = False,
) -> None:
    if twist and challenge == Challenge.NOVICE:
        raise Refusal(NO_TWIST)
    title = f"{talent.label} at {challenge.label}"
    group = group_of(play, members)
    for member in members:
        must_be_up(play, member)
        deal_talent(
            play, member, talent, challenge, reason=reason, twist=twist, secret=secret, group=group
        )
    verb = "calls for" if play.seat.is_director else "readies"
    details = ("A Twist is offered.",) if twist else ()
    log_call(play, members, f"{verb} {title}", quote=reason, details=details, secret=secret)


class OfferTwistForm(CommandForm):
    heading = "Offer a Twist"
    submits = (Submit("Offer it"),)

    card = CardField(TalentFacts)


@command(OfferTwistForm, director_only=True)
def offer_twist(play: Play, *, card: Card) -> None:
    facts = TalentFacts.on(card)
    if facts.twist_offered:
        raise Stale("A Twist is already on offer, and a roll gets only one.")
    if not facts.attempt(card).can_twist:
        raise Refusal(NO_TWIST)
    amend(play, card, replace(facts, twist_offered=True))
    member = play.state.member(card.member_id)
    line = Line(play.seat.name, f"offers {member.shown_name} a Twist")
    play.log(line, about=[member], secret=card.secret)


class RollForm(CommandForm):
    heading = "Roll"
    submits = (Submit("Roll"),)

    card = CardField(TalentFacts)
    dice = DiceField()
    twist = TickField(label="Take the Twist")


@command(RollForm)
def roll(play: Play, *, card: Card, dice: tuple[int, ...], twist: bool) -> None:
    member, facts = play.state.member(card.member_id), TalentFacts.on(card)
    play.must_play(member)
    attempt = facts.attempt(card, twist=twist)
    if twist and not (facts.twist_offered and attempt.can_twist):
        raise Refusal("The Director has not offered a Twist on this roll.")
    result = attempt.resolve(play.throw(attempt.pool, dice))
    roller = facts.roller(card, member.pk)
    note_answer(play, card, made_it=result.outcome.succeeded, result=result.kept)
    settle(play, card)
    cause = ": ".join(filter(None, (facts.title, facts.reason)))
    queue_complications(play, member, result.complications, cause=cause, secret=card.secret)
    throw = Throw(
        result.dice,
        typed=bool(dice),
        needs=f"needs {result.minimum}",
        verdict=result.outcome.label,
        tone=TONES[result.outcome],
        complications=result.complications,
        member=member.pk,
        talent=roller.frozen.talent or "",
        odds=str(attempt.odds),
        mark=mark_of(attempt),
    )
    line = Line(
        member.shown_name,
        f"rolls {facts.title}",
        quote=facts.reason,
        throws=(throw,),
        details=play.on_behalf_of(member),
    )
    with play.in_secret(card.secret):
        play.log(explained(line, member, result.reasons), about=[member])
        roller.follow(play, kept=result.kept, succeeded=result.outcome.succeeded)


@dataclass(frozen=True)
class Option:
    twist: bool
    odds: str
    minimum: int
    complications: str


@dataclass(frozen=True)
class TalentCard:
    name: str
    title: str
    reason: str
    twist_offered: bool
    can_offer_twist: bool
    # The rest is only for those who may answer.
    pool: int = 0
    prowess: str = ""
    options: tuple[Option, ...] = ()
    reasons: tuple[str, ...] = ()
    ticks: tuple[TickView, ...] = ()


def option_of(attempt: Attempt) -> Option:
    """A rank drop brings its Complication only with dice that meet the number."""
    least, most = attempt.complications(met=False), attempt.complications(met=True)
    complications = counted(most, "Complication") if most else "no Complication"
    if least != most:
        complications = f"{least}–{counted(most, 'Complication')}"
    return Option(attempt.twist, percent(attempt.odds), attempt.minimum, complications)


@card_kind(TalentFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face:
    member, facts = state.member(card.member_id), TalentFacts.on(card)
    attempt = facts.attempt(card)
    offered = facts.twist_offered and attempt.can_twist
    numbers: dict[str, Any] = {}
    if viewer.acts_for(member):
        attempts = [attempt, facts.attempt(card, twist=True)] if offered else [attempt]
        numbers = {
            "pool": attempt.pool,
            "prowess": attempt.prowess.label,
            "options": tuple(map(option_of, attempts)),
            "reasons": tuple(attempt.reasons()),
            "ticks": facts.roller(card, member.pk).ticks,
        }
    can_offer = viewer.is_director and attempt.can_twist and not offered
    name = viewer.name_of(member)
    body = TalentCard(name, facts.title, facts.reason, offered, can_offer, **numbers)
    return Face("campaigns/d20/cards/talent.html", body, waits_on(state, viewer, member))

"""Fate rolls, made on the spot or called for from Characters."""

from collections.abc import Collection
from dataclasses import dataclass

from django import forms

from campaigns.d20.rolls.basics import TONES
from campaigns.d20.rolls.modifiers import Roller, RollFacts, TickView, Use, freeze_roll, paid_for
from campaigns.d20.rolls.ticks import tick_field
from campaigns.engine.cards.dealing import CardField, deal, log_call, settle
from campaigns.engine.cards.groups import group_of, note_answer
from campaigns.engine.lines import Line, Throw
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import DiceField, RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import explained
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.in_play.d20.state import sheet_of
from characters.in_play.rollers import RollersField
from rules.resolvers.d20.fate import FATE_TARGET, Fate
from rules.resolvers.d20.terms import Result
from rules.resolvers.effects import RollKind, Situation
from rules.resolvers.effects.d20 import roll_effects
from rules.resolvers.wording import percent
from rules.typed_json import Number


class QuestionForm(CommandForm):
    question = forms.CharField(label="The question (optional)", max_length=200, required=False)
    target = forms.IntegerField(label="Needs", min_value=1, max_value=20, required=False)
    secret = TickField(label="In secret")

    def prepare(self) -> None:
        self.initial.setdefault("target", FATE_TARGET)


class FateForm(QuestionForm):
    heading = "A Fate roll"
    lede = "One d20, for what no Talent decides."
    preface = "campaigns/d20/forms/call_fate.html"
    submits = (Submit("Roll Fate"),)
    director_fields = ("target",)
    short_fields = ("target", "dice")
    field_order = ["question", "target", "dice", "secret"]

    member = RowField(choices.playable, required=False, missing=choices.NOT_YOURS)
    dice = DiceField(label="Real die", example="14")

    def prepare(self) -> None:
        super().prepare()
        if not self.viewer.is_director:
            self.fields["secret"].label = "Only the Director and I see it"
        if (self.data or self.initial).get("member"):
            self._offer_ticks(self.row("member"))

    def _offer_ticks(self, member: CastMember) -> None:
        sources = sheet_of(self.state, member).sources
        if ticks := roll_effects(sources, Situation(roll=RollKind.FATE)).ticks:
            self.fields["ticked"] = tick_field(ticks)


@command(FateForm)
def fate(
    play: Play,
    *,
    question: str,
    secret: bool,
    member: CastMember | None,
    dice: tuple[int, ...],
    target: int | None = None,
    ticked: Collection[str] = (),
) -> None:
    if secret:
        play.let_in(play.seat)
    roller = None
    if member:
        roller = Roller(member.pk, freeze_roll(play, member, RollKind.FATE, None), ticked)
    with play.in_secret(secret):
        _roll(play, target or FATE_TARGET, roller, question=question, dice=dice)


def _roll(
    play: Play, target: int, roller: Roller | None, *, question: str, dice: tuple[int, ...]
) -> Result:
    fate = Fate(target, roller.modifiers if roller else ())
    result = fate.resolve(*play.throw(1, dice))
    throw = Throw(
        result.dice,
        typed=bool(dice),
        needs=f"needs {result.minimum}",
        verdict=result.outcome.label,
        tone=TONES[result.outcome],
        member=roller.member_id if roller else None,
        talent="Fate",
        odds=str(fate.odds),
    )
    if roller is None:
        play.log(Line(play.seat.name, "rolls Fate", question, (throw,)))
        return result
    member = play.state.member(roller.member_id)
    line = Line(member.shown_name, "rolls Fate", question, (throw,), play.on_behalf_of(member))
    play.log(explained(line, member, result.reasons), about=[member])
    roller.follow(play, kept=result.kept, succeeded=result.outcome.succeeded)
    return result


@dataclass(frozen=True, kw_only=True)
class FateFacts(RollFacts):
    kind = "fate"

    target: Number


def deal_fate(
    play: Play,
    member: CastMember,
    *,
    question: str,
    target: int = FATE_TARGET,
    secret: bool = False,
    use: Use | None = None,
    group: int | None = None,
) -> None:
    rollers = {member.pk: freeze_roll(play, member, RollKind.FATE, None, use)}
    facts = FateFacts(title="Fate roll", reason=question, target=target, rollers=rollers)
    deal(play, member, facts, secret=secret, group=group, **paid_for(play, use))


class CallFateForm(QuestionForm):
    heading = "Call for a Fate roll"
    submits = (Submit("Deal the cards"),)
    field_order = ["members"]

    members = RollersField(label="Who rolls", missing=choices.NOT_IN_CAST)


@command(CallFateForm, director_only=True)
def call_fate(
    play: Play, *, members: list[CastMember], question: str, target: int | None, secret: bool
) -> None:
    target, group = target or FATE_TARGET, group_of(play, members)
    for member in members:
        deal_fate(play, member, question=question, target=target, secret=secret, group=group)
    log_call(play, members, "calls for Fate", quote=question, secret=secret)


class RollFateForm(CommandForm):
    heading = "Roll Fate"
    submits = (Submit("Roll"),)

    card = CardField(FateFacts)
    dice = DiceField(label="Real die", example="14")


@command(RollFateForm)
def roll_fate(play: Play, *, card: Card, dice: tuple[int, ...]) -> None:
    member = play.state.member(card.member_id)
    play.must_play(member)
    settle(play, card)
    facts = FateFacts.on(card)
    with play.in_secret(card.secret):
        roller = facts.roller(card, member.pk)
        result = _roll(play, facts.target, roller, question=facts.reason, dice=dice)
    note_answer(play, card, made_it=result.outcome.succeeded, result=result.kept)


@dataclass(frozen=True)
class FateCard:
    name: str
    reason: str
    # The rest is only for those who may answer.
    odds: str = ""
    minimum: int = 0
    reasons: tuple[str, ...] = ()
    ticks: tuple[TickView, ...] = ()


@card_kind(FateFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face:
    member, facts = state.member(card.member_id), FateFacts.on(card)
    body = FateCard(viewer.name_of(member), facts.reason)
    if viewer.acts_for(member):
        roller = facts.roller(card, member.pk)
        fate = Fate(facts.target, roller.modifiers)
        numbers = (percent(fate.odds), fate.minimum, fate.reasons(), roller.ticks)
        body = FateCard(body.name, body.reason, *numbers)
    return Face("campaigns/d20/cards/fate.html", body, waits_on(state, viewer, member))

"""A Talent against a Challenge, ready to call from the desk."""

from fractions import Fraction

from django import forms

from campaigns.d20.rolls.called import NO_TWIST, call_roll
from campaigns.engine.rulesets import ReadyRoll, ReadyRolls
from campaigns.engine.runner.fields import TermField, TickField
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember, Scene
from characters.in_play.d20.state import sheet_of
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects import RollKind, Situation
from rules.resolvers.effects.d20 import roll_effects


@remembered
def _odds(state: TableState, member: CastMember, talent: Talent, challenge: Challenge) -> Fraction:
    situation = Situation(roll=RollKind.TALENT, talent=talent)
    modifiers = roll_effects(sheet_of(state, member).sources, situation).modifiers
    raises = state.campaign.drops_raise_minimum
    return Attempt(Prowess.NOVICE, challenge, False, modifiers, raises).odds


class ReadyTalents(ReadyRolls):
    def fields(self) -> dict[str, forms.Field]:
        return {
            "talent": TermField(Talent),
            "challenge": TermField(Challenge),
            "twist": TickField(label="Offer a Twist"),
        }

    def title(self, roll: ReadyRoll) -> str:
        if roll["twist"] and roll["challenge"] == Challenge.NOVICE:
            raise Refusal(NO_TWIST)
        return f"{roll['talent'].label} at {roll['challenge'].label}"

    def note(self, state: TableState, roll: ReadyRoll, scene: Scene | None) -> str:
        return "Twist" if roll["twist"] else ""

    def odds(
        self, state: TableState, member: CastMember, roll: ReadyRoll, scene: Scene | None
    ) -> Fraction:
        return _odds(state, member, roll["talent"], roll["challenge"])

    def call(self, play: Play, members: list[CastMember], roll: ReadyRoll, reason: str) -> None:
        call_roll(play, members=members, reason=reason, **roll)

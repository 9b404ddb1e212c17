"""Chance: rolled each round, and spent on Tactics."""

from collections.abc import Sequence

from django import forms

from campaigns.d12.battle.actions import Action, ActorForm, spend
from campaigns.d12.zones.board import Board
from campaigns.engine.lines import Line, Throw
from campaigns.engine.runner.fields import DiceField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.derived.conditions import remove_conditions
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.chance import SIDES, ChanceRoll

EXAMPLES = {1: "4", 2: "3 4", 3: "3 4 6"}


class ChanceForm(ActorForm):
    dice = DiceField(example=EXAMPLES[2])

    def draw(self) -> None:
        roll = ChanceRoll(sheet_of(self.state, self.actor).sources)
        self.heading, self.lede = f"{self.actor.shown_name}'s Chance", " ".join(roll.reasons)
        self.fields["dice"] = DiceField(example=EXAMPLES[roll.dice])
        self.submits = (Submit(f"Roll {roll.dice}d6"),)


@command(ChanceForm)
def roll_chance(play: Play, *, board: Board, member: CastMember, dice: Sequence[int]) -> None:
    if not member.is_lead:
        raise Refusal("An NPC has no Chance to roll.")
    spend(play, board, member, Action.CHANCE)
    sheet = sheet_of(play.state, member)
    roll = ChanceRoll(sheet.sources)
    faces = play.throw(roll.dice, dice, SIDES)
    chance = roll.roll(faces)
    play.reset(board.fighter(member), chance=chance.value)
    remove_conditions(play, sheet, keys=roll.used_up)
    throw = Throw(
        faces,
        typed=bool(dice),
        label=f"{roll.dice}d6",
        verdict=f"{chance.value} Chance",
        sides=SIDES,
        summed=True,
        member=member.pk,
        talent="Chance",
    )
    details = (*chance.reasons, *play.on_behalf_of(member))
    play.log(Line(member.shown_name, "rolls Chance", "", (throw,), details), about=[member])


class SetChanceForm(ActorForm):
    heading = "Set Chance"
    takes_focus = True

    chance = forms.IntegerField(label="Chance", min_value=0, max_value=99)

    def draw(self) -> None:
        self.initial["chance"] = self.board.fighter(self.actor).chance


@command(SetChanceForm, director_only=True)
def set_chance(play: Play, *, board: Board, member: CastMember, chance: int) -> None:
    play.reset(board.fighter(member), chance=chance)
    said = (f"Set by {play.seat.name}.",)
    line = Line(member.shown_name, f"has {chance} Chance", details=said, chore=True)
    play.log(line, about=[member])

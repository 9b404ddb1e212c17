"""The GM applies a condition, advantage or disadvantage."""

from django import forms

from campaigns.engine.runner import choices
from campaigns.engine.runner.entry_chips import EntryField
from campaigns.engine.runner.fields import RowsField, TermField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.sheets.conditions import ApplyConditionBase, afflict
from rules.models.d12 import D12Condition
from rules.resolvers.d12.chance import ADVANTAGE, DISADVANTAGE
from rules.resolvers.effects import Lasts

DURATIONS = (Lasts.BATTLE, Lasts.SCENE, Lasts.REMOVED)
EDGES = {source.key: source for source in (ADVANTAGE, DISADVANTAGE)}


class ApplyConditionForm(ApplyConditionBase):
    condition = EntryField(D12Condition)
    lasts = TermField(DURATIONS, label="How long", initial=Lasts.SCENE)


@command(ApplyConditionForm, director_only=True)
def apply_condition(
    play: Play, *, members: list[CastMember], condition: D12Condition, lasts: Lasts
) -> None:
    for member in members:
        afflict(play, member, condition, lasts)


class EdgeForm(CommandForm):
    heading = "Advantage or disadvantage"
    lede = "Both touch only Chance, and they cancel. Remove either from the sheet."
    submits_label = "Give them"
    submits = (
        Submit("Advantage", "edge", ADVANTAGE.key, hint="3d6, on the next roll"),
        Submit("Disadvantage", "edge", DISADVANTAGE.key, hint="1d6, for the Battle", style=""),
    )

    members = RowsField(choices.leads, label="Who", missing=choices.NOT_IN_CAST)
    edge = forms.ChoiceField(choices=[(key, source.name) for key, source in EDGES.items()])


@command(EdgeForm, director_only=True)
def give_edge(play: Play, *, members: list[CastMember], edge: str) -> None:
    for member in members:
        afflict(play, member, EDGES[edge], Lasts.BATTLE)

"""The Director deals Damage, or heals it."""

from django import forms

from campaigns.d20.attacks.reactions import answer, hurt
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowsField, TermField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.in_play.d20 import vitals
from rules.resolvers.d20.gear import DamageType
from rules.resolvers.effects import Situation


class DamageForm(CommandForm):
    heading = "Damage or heal"
    submits = (Submit("Deal Damage"), Submit("Heal", "heal", "on", style=""))

    members = RowsField(choices.anyone, label="Who", missing=choices.NOT_IN_CAST)
    amount = forms.IntegerField(min_value=1, max_value=999)
    damage_type = TermField(DamageType, label="Type", required=False)
    exact = TickField(label="Exactly this much: ignore armour and other mitigation")
    reason = forms.CharField(label="From what? (optional)", max_length=150, required=False)
    heal = TickField()

    def prepare(self) -> None:
        self.initial["damage_type"] = DamageType.PHYSICAL


@command(DamageForm, director_only=True)
def damage(
    play: Play,
    *,
    members: list[CastMember],
    amount: int,
    damage_type: DamageType | None,
    exact: bool,
    reason: str,
    heal: bool,
) -> None:
    situation = Situation(damage_type=damage_type or DamageType.PHYSICAL)
    incidents = []
    for member in members:
        if heal:
            vitals.heal(play, member, amount, cause=reason, minor=False)
        else:
            incidents += hurt(
                play, member, amount, situation, cause=reason, minor=False, exact=exact
            )
    answer(play, incidents)

from typing import Any

from django import forms

from campaigns.engine.runner.fields import TickField
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.tables.house_rules import HouseRulesBase, change_house_rules


class HouseRulesForm(HouseRulesBase):
    drops_raise_minimum = TickField(
        label="A rank drop raises the minimum roll",
        help_text="On: 5 → 11 → 16 → 20. Off: the outcome falls, Success → Snag → Mishap.",
    )
    new_baggage_counts = TickField(
        label="New Baggage counts in that Drop's Fate roll",
        help_text="Off: only the Baggage carried before the Drop counts.",
    )
    starting_xp = forms.IntegerField(
        label="Starting XP", min_value=0, max_value=999, help_text="For Leads made from now on."
    )
    unarmed_damage = forms.IntegerField(label="Unarmed Damage", min_value=0, max_value=99)


@command(HouseRulesForm, director_only=True)
def house_rules(play: Play, *, edits: dict[str, Any]) -> None:
    change_house_rules(play, edits, HouseRulesForm)

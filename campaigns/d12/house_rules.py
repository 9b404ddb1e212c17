from typing import Any

from django import forms

from campaigns.engine.runner.fields import TickField
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.tables.house_rules import HouseRulesBase, change_house_rules
from rules.resolvers.d12.tasks import odds
from rules.resolvers.wording import percent

EXAMPLE = 9


class HouseRulesForm(HouseRulesBase):
    short_fields = ("unarmed_presence", "harm_limit")

    add_2d12 = TickField(
        label="Add 2d12 together",
        help_text=f"Off, the higher die counts, and help meets a {EXAMPLE} with odds of "
        f"{percent(odds(EXAMPLE, helped=True))}. "
        f"On, {percent(odds(EXAMPLE, helped=True, add=True))}.",
    )
    unarmed_presence = forms.IntegerField(label="Unarmed Presence", min_value=0, max_value=12)
    harm_limit = forms.IntegerField(
        label="Harm limit", min_value=1, max_value=999, help_text="For every Player's Character."
    )


@command(HouseRulesForm, director_only=True)
def house_rules(play: Play, *, edits: dict[str, Any]) -> None:
    change_house_rules(play, edits, HouseRulesForm)

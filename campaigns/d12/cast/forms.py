from typing import Any

from django import forms

from campaigns.d12.cast.joining import USUAL_PRESENCE
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.scenes.cast.forms import AddNpcBase, EditCharacterBase
from characters.in_play.d12.state import sheet_of
from rules.models.d12 import Npc

# What the GM sets of an NPC, and grants to a Player's Character.
PROFILE = ("presence", "harm_limit")
BONUSES = ("presence_bonus", "harm_limit_bonus")


def _presence(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(label="Presence", min_value=0, max_value=99, **options)


def _harm_limit(help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label="Harm limit", min_value=1, max_value=999, required=False, help_text=help_text
    )


def _bonus(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=-99, max_value=99, help_text="Permanent.")


class AddNpcForm(AddNpcBase):
    more_fields = ("pronouns", "alias", "hidden", "introduced")
    more_label = "Pronouns and secrecy"
    short_fields = ("template", "count", *PROFILE)
    field_order = ["name", "template", "count", *PROFILE, "scene"]

    template = RowField(
        choices.offered(Npc), blank="None", widget=forms.Select, missing=choices.NOT_OFFERED
    )
    presence = _presence(required=False, help_text=f"Blank: the template's, or {USUAL_PRESENCE}.")
    harm_limit = _harm_limit("Blank: the template's, or its Presence.")


class EditCharacterForm(EditCharacterBase):
    director_fields = (*EditCharacterBase.director_fields, *PROFILE, *BONUSES)
    short_fields = (*PROFILE, *BONUSES)
    npc_fields = (*EditCharacterBase.npc_fields, *PROFILE)
    lead_fields = (*EditCharacterBase.lead_fields, *BONUSES)

    presence = _presence()
    harm_limit = _harm_limit("With none, Harm is only counted.")
    presence_bonus = _bonus("Presence bonus")
    harm_limit_bonus = _bonus("Harm limit bonus")

    def current(self) -> dict[str, Any]:
        sheet = sheet_of(self.state, self.row("member"))
        holder, names = (sheet.profile, PROFILE) if sheet.profile else (sheet.stats, BONUSES)
        return super().current() | {name: getattr(holder, name) for name in names}

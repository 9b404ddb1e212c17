"""The Attacks and Weaknesses on an NPC's page. A Weakness may provoke an Attack that is new too."""

import re
from copy import copy
from typing import Any

from django import forms
from django.forms.models import BaseInlineFormSet, construct_instance

from rules.admin.entries import EntryInline, section
from rules.admin.forms import EntryForm
from rules.checks import check_part, check_part_names
from rules.models import NpcAttack, Weakness


class PartForm(EntryForm):
    def check(self) -> None:
        if self.errors.pop("id", None):
            kind = self.instance._meta.verbose_name
            advice = f"Tick “Delete this {kind}”, and add it again if you want it back."
            self.add_error(None, f"This {kind} has been deleted or replaced elsewhere. {advice}")
        if not self.errors:
            self.draft = construct_instance(self, copy(self.instance))
            for fault in check_part(self.draft, self.draft.npc):
                self.add_error(*fault)


class WeaknessForm(PartForm):
    provokes = forms.ChoiceField(
        required=False,
        help_text="The Attack that the NPC answers with.",
        error_messages={"invalid_choice": "This NPC has no Attack “%(value)s”."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page's script offers every Attack that is on it.
        names = self._posted_attacks() if self.is_bound else [self.instance.provokes]
        field: Any = self.fields["provokes"]
        field.choices = [("", "None"), *((name, name) for name in names if name)]

    def _posted_attacks(self) -> list[str]:
        prefixes = (key.removesuffix("name") for key in self.data if _ATTACK_NAME.fullmatch(key))
        kept = (prefix for prefix in prefixes if not self.data.get(f"{prefix}DELETE"))
        return [self.data[f"{prefix}name"].strip() for prefix in kept]


_ATTACK_NAME = re.compile(r"attacks-\d+-name")


class PartFormSet(BaseInlineFormSet):
    def clean(self) -> None:
        kept = [form for form in self.forms if form.draft and not form.cleaned_data.get("DELETE")]
        for index, fault in check_part_names([form.draft for form in kept]):
            kept[index].add_error(*fault)


class PartInline(EntryInline):
    form = PartForm
    formset = PartFormSet
    template = "admin/rules/npc_parts.html"


class AttackInline(PartInline):
    model = NpcAttack
    lede = "What it does on its turn. With none, it splits its Presence as a Player does."
    fieldsets = (
        section(None, "name", ("harm", "target", "reach"), "tell", "description", "effects"),
    )


class WeaknessInline(PartInline):
    model = Weakness
    form = WeaknessForm
    lede = "Hidden from Players until it is revealed. In its effects, “I” is the NPC."
    fieldsets = (section(None, "name", ("penalty", "provokes"), "description", "effects"),)

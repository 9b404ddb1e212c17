"""The Attacks and Weaknesses on an NPC's page. A Weakness may provoke an Attack that is new too."""

from copy import copy
from typing import Any

from django import forms
from django.forms.models import construct_instance
from django.utils.functional import cached_property

from rules.admin.d12.forms import D12Form
from rules.admin.entries import section
from rules.admin.rows import RowForm, RowFormSet, RowInline, posted_keys
from rules.checks.d12 import check_part, check_part_names
from rules.models.d12 import NpcAttack, Weakness


class PartForm(RowForm, D12Form):
    def check(self) -> None:
        if not self.errors:
            self.draft = construct_instance(self, copy(self.instance))
            for fault in check_part(self.draft, self.draft.npc):
                self.add_error(*fault)
            self.refuse_idle_effects()


class WeaknessForm(PartForm):
    # Its values are the Attacks' row keys, so renaming an Attack does not break the choice.
    provokes = forms.ChoiceField(required=False, help_text="The Attack that the NPC answers with.")

    def __init__(self, *args: Any, attacks: dict[str, str], gone: set[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.attacks, self.gone, self.provoked = attacks, gone, ""
        keys = (key for key, name in attacks.items() if name and name == self.instance.provokes)
        self.initial["provokes"] = next(keys, "")
        field: Any = self.fields["provokes"]
        field.choices = [("", "None"), *attacks.items()]

    def check(self) -> None:
        # The formset saves this, once the Attacks have their new names.
        self.provoked = self.cleaned_data.pop("provokes", "")
        if self.provoked in self.gone:
            self.add_error("provokes", f"This NPC has no Attack “{self.attacks[self.provoked]}”.")
        super().check()


class PartFormSet(RowFormSet):
    def clean(self) -> None:
        kept = self.kept()
        for index, fault in check_part_names([form.draft for form in kept]):
            kept[index].add_error(*fault)


class WeaknessFormSet(PartFormSet):
    def _saved_attacks(self) -> dict[str, str]:
        attacks = NpcAttack.objects.filter(npc=self.instance.pk)
        return {attack.uuid.hex: attack.name for attack in attacks}

    @cached_property
    def _attacks(self) -> dict[str, Any]:
        """The names of the Attacks that are saved or on the page, and the keys of deleted ones."""
        saved, gone = self._saved_attacks(), set()
        attacks = dict(saved)
        for key in posted_keys(self.data, "attacks"):
            attacks.setdefault(key, self.data.get(f"attacks-{key}-name", "").strip())
            was_saved = self.data.get(f"attacks-{key}-opened", "") not in ("", "{}")
            if self.data.get(f"attacks-{key}-DELETE") or (was_saved and key not in saved):
                gone.add(key)
        return {"attacks": attacks, "gone": gone}

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return self._attacks

    def save(self, commit: bool = True) -> list[Any]:
        saved = super().save(commit)
        names = self._attacks["attacks"] | self._saved_attacks()
        for form in self.kept():
            form.instance.provokes = names.get(form.provoked, "")
            form.instance.save(update_fields=["provokes"])
        return saved


class PartInline(RowInline):
    form = PartForm
    formset = PartFormSet
    template = "admin/rules/npc_parts.html"


class AttackInline(PartInline):
    model = NpcAttack
    article = "an"
    lede = "What it does on its turn. With none, it splits its Presence as a Player does."
    fieldsets = (
        section(None, "name", ("harm", "target", "reach"), "tell", "description", "effects"),
    )


class WeaknessInline(PartInline):
    model = Weakness
    form = WeaknessForm
    formset = WeaknessFormSet
    article = "a"
    lede = "Hidden from Players until it is revealed. In its effects, “I” is the NPC."
    fieldsets = (section(None, "name", ("penalty", "provokes"), "description", "effects"),)

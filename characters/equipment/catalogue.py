"""Choosing items from the Packs, or making one up."""

from collections.abc import Iterator
from typing import Annotated, Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import ProseField, RowsField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.state import TableState
from characters.models.d20 import Item
from characters.sheets.d20.references import offer_references
from rules.checks import check_entry
from rules.effect_editor import EffectsField
from rules.models.d20 import Equipment
from rules.resolvers.d20.gear import DamageType, Rarity
from rules.resolvers.d20.terms import Talent
from rules.resolvers.effects import When
from rules.resolvers.effects.marks import fitting
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.typed_json import when_moved

# What an improvised item may set besides its name, description and effects.
NUMBERS = (
    *("rarity", "hands", "damage", "damage_type", "affinity", "range", "uses"),
    *("target", "roll", "roll_talent", "roll_challenge"),
)
DETAILS = ("description", *NUMBERS, "effects")
# The label of the blank choice in each of these fields.
BLANKS = {
    "hands": "One, if it needs any",
    "affinity": "Muscle, if a weapon",
    "roll": "None",
    "roll_talent": "None",
    "roll_challenge": "Set when used",
}


def _check_improvised(values: dict[str, Any], move: Any) -> dict[str, Any]:
    if not values.keys() <= {"name", *DETAILS}:
        raise ValueError("is not an item")
    entry = Equipment(**values)
    try:
        entry.clean_fields(exclude=["pack"])
    except (ValidationError, TypeError, OverflowError):
        raise ValueError("is not a usable item") from None
    fitting(entry.effects, D20Holder.ITEM)
    return values


# An Item's `improvised`: the fields of an Equipment, none of which is an id.
Improvised = Annotated[dict[str, Any], when_moved(_check_improvised)]


class SearchableList(forms.CheckboxSelectMultiple):
    template_name = "characters/equipment/catalogue.html"


def _offered(state: TableState, viewer: Viewer) -> Iterator[tuple[Equipment, str]]:
    for entry in sorted(state.library.offered(Equipment), key=lambda entry: entry.name):
        damage = f", {entry.damage} {DamageType(entry.damage_type).label}" if entry.damage else ""
        yield entry, f"{state.library.label(entry)} · {Rarity(entry.rarity).label}{damage}"


def catalogue_field(label: str) -> RowsField:
    missing = "That item is not in this campaign's Packs."
    return RowsField(_offered, label=label, required=False, missing=missing, widget=SearchableList)


class MadeUpForm(CommandForm):
    """The fields of an item that is in no Pack."""

    short_fields = NUMBERS

    name = forms.CharField(max_length=100)
    description = ProseField(rows=2)

    def prepare(self) -> None:
        for name, field in forms.fields_for_model(Equipment, list(NUMBERS)).items():
            field.required, field.help_text = False, ""
            self.fields[name] = field
        for name, blank in BLANKS.items():
            select = self.fields[name]
            assert isinstance(select, forms.ChoiceField)
            select.choices = [("", blank), *(Equipment._meta.get_field(name).choices or ())]  # type: ignore[union-attr]
            select.initial = ""
        self.fields["effects"] = EffectsField(holder=D20Holder.ITEM)
        offer_references(self)

    def improvised(self, given: dict[str, Any]) -> dict[str, Any]:
        """The values to store. Whatever is wrong with them becomes the form's errors."""
        values = {name: value for name, value in given.items() if value not in (None, "")}
        if "damage" in values:
            values.setdefault("affinity", Talent.MUSCLE.value)
        values.setdefault("hands", hands_needed(Equipment(**values)))
        # The effects field has checked what they refer to, across every Pack of the campaign.
        for problem in check_entry(Equipment(**values), references=False):
            self.add_error(problem.field if problem.field in self.fields else None, problem.message)
        return values


def hands_needed(entry: Equipment) -> int:
    return 1 if entry.damage or any(row.when is When.WIELDED for row in entry.rows) else 0


class NewItemsForm(MadeUpForm):
    """Chooses or makes up items. The `items` that it gives are unsaved, and belong to nobody."""

    more_fields = DETAILS
    more_label = "Details of the made-up item"

    equipment = catalogue_field("From the catalogue")
    name = forms.CharField(
        label="Or make one up", max_length=100, required=False, help_text="A name is enough."
    )

    def prepare(self) -> None:
        super().prepare()
        self.order_fields([*(self.field_order or ()), "equipment"])

    def clean(self) -> None:
        made_up = {name: self.cleaned_data.pop(name, None) for name in ("name", *DETAILS)}
        items = [Item(equipment=entry) for entry in self.cleaned_data.pop("equipment", ())]
        if self.errors:
            return
        if made_up["name"]:
            items.append(Item(improvised=self.improvised(made_up)))
        elif made_up["effects"]["rows"] or any(
            made_up[name] not in (None, "", self.fields[name].initial)
            for name in ("description", *NUMBERS)
        ):
            self.add_error("name", "Name the item that you made up.")
        elif not items:
            self.add_error("name", "Choose from the catalogue, or name an item.")
        self.cleaned_data["items"] = items

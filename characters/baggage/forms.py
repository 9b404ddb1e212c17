from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.entry_chips import EntryField
from campaigns.engine.runner.fields import ProseField, RowField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.state import TableState
from characters.models.d20 import Baggage
from characters.sheets.d20.references import offer_references
from rules.effect_editor import EffectsField
from rules.models.d20 import BaggageSuggestion
from rules.resolvers.effects.verbs.d20 import D20Holder

NOT_YOURS = "That Baggage is gone, or belongs to a Character that you do not play."


def _carried(state: TableState, viewer: Viewer) -> Iterator[tuple[Baggage, str]]:
    owners = state.owners({each.character_id for each in state.rows(Baggage)})
    for member in filter(viewer.acts_for, owners):
        yield from ((each, each.name) for each in state.rows_of(member, Baggage))


def _cause() -> forms.CharField:
    return forms.CharField(label="What happened? (optional)", max_length=200, required=False)


class WordsForm(CommandForm):
    needs_a_name = False
    nameless = "Give it a name."

    name = forms.CharField(max_length=100, required=False)
    description = ProseField(label="How it shows (optional)", rows=2, max_length=10_000)
    effects = EffectsField(holder=D20Holder.BAGGAGE, label="Effects (optional)")

    def prepare(self) -> None:
        offer_references(self)

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        says_more = values.get("description") or values.get("effects", {}).get("rows")
        if values.get("name") == "" and (says_more or self.needs_a_name):
            self.add_error("name", self.nameless)


class SuggestedForm(WordsForm):
    """A suggestion fills in whatever was left blank."""

    nameless = "Give it a name, or choose a suggestion."
    field_order = ["member", "cause", "suggestion"]

    suggestion = EntryField(
        BaggageSuggestion,
        label="Start from",
        blank="My own words",
        initial="",
        help_text="A suggestion fills in whatever you leave blank below.",
    )

    def clean(self) -> None:
        values = self.cleaned_data
        if (suggestion := values.pop("suggestion", None)) and not self.errors:
            values["name"] = values["name"] or suggestion.name
            values["description"] = values["description"] or suggestion.description
            if not values["effects"]["rows"]:
                values["effects"] = suggestion.effects
        super().clean()


class AddBaggageForm(SuggestedForm):
    lede = "It counts against later Fate rolls, but prompts none now."
    submits = (Submit("Add Baggage"),)
    more_fields = ("suggestion", "name", "description", "effects")
    more_label = "Describe it now, rather than at the next Respite"

    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)
    cause = _cause()

    def prepare(self) -> None:
        super().prepare()
        self.heading = f"Baggage for {self.row('member').character.name}"


class DescribeBaggageForm(SuggestedForm):
    heading = "Describe the Baggage"
    submits = (Submit("Carry it from now on"),)
    needs_a_name = True

    baggage = RowField(_carried, missing=NOT_YOURS)

    def prepare(self) -> None:
        super().prepare()
        cause = self.row("baggage").cause
        permanent = "Baggage is permanent: once it is described, only a Director can change it."
        if not self.viewer.is_director:
            permanent += " Any effects work once the Director has agreed to them."
        self.lede = f"{cause.rstrip('.')}. {permanent}" if cause else permanent


class EditBaggageForm(WordsForm, EditForm):
    heading = "Edit Baggage"
    needs_a_name = True

    baggage = RowField(_carried, missing=NOT_YOURS)
    cause = _cause()

    def prepare(self) -> None:
        super().prepare()
        if not self.row("baggage").name:
            raise Stale("That Baggage is undescribed, so there is nothing to edit yet.")
        if not self.row("baggage").agreed:
            self.submits = (Submit("Save and agree"),)

    def current(self) -> dict[str, Any]:
        baggage = self.row("baggage")
        return {
            name: getattr(baggage, name) for name in ("name", "description", "effects", "cause")
        }


class AgreeBaggageForm(CommandForm):
    heading = "Agree to the Baggage's effects"
    submits = (Submit("Agree"), Submit("No effects", "without_effects", "on", style=""))

    baggage = RowField(_carried, missing=NOT_YOURS)
    without_effects = TickField()

    def prepare(self) -> None:
        if self.row("baggage").agreed:
            raise Stale("That Baggage has no effects that wait for you to agree.")


class RemoveBaggageForm(CommandForm):
    lede = "Baggage is meant to be permanent. Undo brings it back."
    submits = (Submit("Remove it", style="btn-danger"),)

    baggage = RowField(_carried, missing=NOT_YOURS)

    def prepare(self) -> None:
        self.heading = f"Remove {self.row('baggage').name or 'this Baggage'}?"

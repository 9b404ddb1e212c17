from collections.abc import Iterable
from typing import Any

from django import forms
from django.urls import reverse

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.state import TableState
from characters.builder.builders import BUILDERS
from characters.builder.leads import is_unnamed
from characters.sheets.forms import DESCRIPTION, DescribingForm

being_built = choices.members(
    lambda viewer, each: viewer.acts_for(each) and each.character.building
)

SAVE_FOR_LATER = Submit("Save and keep building", "later", "on", style="")


def _ready_made(state: TableState, viewer: Viewer) -> Iterable[tuple[Any, str]]:
    return choices.offered(BUILDERS.at(state.campaign).ready_made)(state, viewer)


class BeginForm(CommandForm):
    submits = (Submit("Begin"),)
    director_fields = ("seat",)

    seat = RowField(choices.seats, label="Played by", blank="Nobody yet", widget=forms.Select)
    ready_made = RowField(
        _ready_made,
        label="Start from",
        blank="A blank sheet",
        widget=forms.Select,
        missing=choices.NOT_OFFERED,
    )
    adjust = TickField(label="Change the ready-made one in the builder first")

    def prepare(self) -> None:
        self.heading = f"Build a {self.state.ruleset.lead}"


class StepForm(CommandForm):
    heading = "A step in the builder"

    member = RowField(being_built, missing="That is not a Character that you are building.")


class DiscardForm(StepForm):
    lede = "You can then start again, from a blank sheet or a ready-made one."
    submits = (Submit("Throw it away", style="btn-danger"),)

    def prepare(self) -> None:
        self.heading = f"Throw this {self.state.ruleset.lead} away?"


class FinishForm(DescribingForm, StepForm, EditForm):
    heading = "Who are they?"
    preface = "characters/builder/unfit.html"
    submits: tuple[Submit, ...] = (Submit("Take the stage"), SAVE_FOR_LATER)

    later = TickField()

    def prepare(self) -> None:
        self.fields["name"].required = False
        left_over = BUILDERS.at(self.state.campaign).left_over(self.state, self.row("member"))
        self.lede = f"Only the name is needed now. You can change all four later. {left_over}"

    def draw(self) -> None:
        """Say at once why the Lead cannot take the stage, if so. A Director may still insist."""
        member = self.row("member")
        self.builder_url = reverse("builder", args=[self.state.campaign.pk, member.pk])
        self.unfit = BUILDERS.at(self.state.campaign).unfit(self.state, member)
        if self.unfit and not self.viewer.is_director:
            self.lede, self.submits = "", (SAVE_FOR_LATER,)

    def current(self) -> dict[str, Any]:
        member = self.row("member")
        values = {name: getattr(member.character, name) for name in DESCRIPTION}
        return values | {"name": ""} if is_unnamed(self.state, member) else values

    def clean(self) -> None:
        super().clean()
        name = self._edits.get("name", self.current()["name"])
        if not (name or self.errors or self.cleaned_data["later"]):
            field = "name" if "name" in self.fields else None
            self.add_error(field, f"A {self.state.ruleset.lead} needs a name.")

from typing import Any

from django import forms

from campaigns.engine.runner import choices
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import (
    Chips,
    HiddenTick,
    IdField,
    RowField,
    TickField,
    TickInput,
)
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.web.pages import whole_number
from campaigns.models import Note
from campaigns.models.journal import Audience
from campaigns.scenes.cast.joining import MOST_AT_ONCE
from campaigns.scenes.personas.forms import PERSONA, PersonaForm
from characters.sheets.forms import DESCRIPTION, DescribingForm, NamingForm, in_markdown

SECRECY = ("alias", "hidden", "opened")
SHOWN_BY_PREP = "Starting prep that has them shows them, unless they are marked hidden there too."


def count_field() -> forms.IntegerField:
    return forms.IntegerField(
        label="How many", min_value=1, max_value=MOST_AT_ONCE, required=False, initial=1
    )


def alias_field() -> forms.CharField:
    help_text = "Players see this in place of the name."
    return forms.CharField(label="Shown as", max_length=60, required=False, help_text=help_text)


class AddNpcBase(PersonaForm, NamingForm):
    """Each ruleset adds a `template` field, and its own numbers."""

    heading = "Add an NPC"
    lede = "A name or a template is enough."
    submits = (Submit("Add"),)
    other_folds = {"Role, want, voice and secret": PERSONA}

    name = forms.CharField(max_length=60, required=False)
    # The page of the World that is to be theirs.
    page = IdField(required=False)
    as_pictured = TickField(label="The page's picture is their portrait", widget=HiddenTick)
    count = count_field()
    scene = RowField(open_scenes, label="Enters", blank="No Scene yet", widget=Chips)
    alias = alias_field()
    hidden = TickField(label="Hidden from the Players")
    introduced = TickField(
        label="The Players already know of them",
        help_text="Otherwise, with no Scene, they are unseen until they enter or are introduced.",
    )

    def prepare(self) -> None:
        if self.state.scenes:
            self.initial.setdefault("scene", self.state.scenes[-1].pk)
        else:
            self.fields["scene"].widget = forms.HiddenInput()

    def draw(self) -> None:
        if self["page"].value():
            self.heading, self.lede = "Step on stage", "They keep their page, with its secrets."
            self.fields["count"].widget = forms.HiddenInput()
            self._offer_the_picture()

    def _offer_the_picture(self) -> None:
        """Players see a portrait, so a picture that they have not seen is not ticked."""
        pages = Note.objects.filter(campaign=self.state.table_id).exclude(audience=Audience.PRIVATE)
        page = pages.exclude(picture="").filter(pk=whole_number(str(self["page"].value())) or 0)
        for audience in page.values_list("audience", flat=True):
            self.fields["as_pictured"].widget = TickInput()
            self.initial["as_pictured"] = audience == Audience.SHARED

    def clean(self) -> None:
        if self.cleaned_data.get("page") and (self.cleaned_data.get("count") or 1) > 1:
            self.add_error("count", "A page is one person's, so only one can step on stage.")
        if not (self.errors or self.cleaned_data["name"] or self.cleaned_data["template"]):
            self.add_error("name", "Give a name, or choose a template.")

    def arguments(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        settled = [values.pop("introduced", True), values.get("scene"), values["hidden"]]
        persona = {name: values.pop(name) for name in PERSONA}
        return {**values, "persona": persona, "in_the_wings": not any(settled)}


class EditCharacterBase(DescribingForm, EditForm):
    preface = "campaigns/scenes/cast/edit_face.html"
    director_fields: tuple[str, ...] = ("seat", *SECRECY)
    # Fields that only an NPC has, and those that only a Lead has.
    npc_fields: tuple[str, ...] = SECRECY
    lead_fields: tuple[str, ...] = ("seat",)

    member = RowField(choices.editable, missing=choices.NOT_YOURS)
    seat = RowField(choices.seats, label="Played by", blank="Nobody", widget=forms.Select)
    alias = alias_field()
    hidden = TickField(label="Hidden from the Players")
    opened = TickField(label="Open this NPC's sheet to the Players")

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"Edit {self.viewer.name_of(member)}"
        for name in self.npc_fields if member.is_lead else self.lead_fields:
            self.fields.pop(name, None)
        if not member.is_lead:
            self.fields.update(in_markdown())
        if member.in_the_wings and "hidden" in self.fields:
            self.fields["hidden"].label = "Stays hidden in a Scene in play, and in your prep so far"
        elif member.hidden and "hidden" in self.fields:
            self.fields["hidden"].help_text = SHOWN_BY_PREP

    def draw(self) -> None:
        self.face = self.viewer.face_of(self.row("member"), self.state)

    def current(self) -> dict[str, Any]:
        member = self.row("member")
        return {
            **{name: getattr(member.character, name) for name in DESCRIPTION},
            **{name: getattr(member, name) for name in SECRECY},
            "hidden": member.hidden and not member.in_the_wings,
            "seat": self.state.seat(member.seat_id),
        }


class LendForm(CommandForm):
    lede = "The borrower plays this Character beside their own until you take it back."

    member = RowField(choices.leads, missing=choices.NOT_IN_CAST)
    seat = RowField(choices.seats, label="Lend to", blank="Nobody", widget=Chips)

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"Lend {member.character.name}"
        self.initial["seat"] = member.lent_to_id or ""


class IntroduceForm(CommandForm):
    lede = "The Players will find them in the cast."
    submits = (Submit("Introduce"),)

    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)

    def prepare(self) -> None:
        self.heading = f"Introduce {self.row('member').character.name}"


class RemoveCharacterForm(CommandForm):
    lede = "Whatever they hold goes with them. They stay in the history, and undo restores them."
    submits = (Submit("Remove from the cast", style="btn-danger"),)

    member = RowField(choices.whole_cast, missing=choices.NOT_IN_CAST)

    def prepare(self) -> None:
        member = self.row("member")
        self.heading = f"Remove {member.character.name}?"

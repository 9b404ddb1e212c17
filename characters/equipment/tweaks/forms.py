from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.engine.cards.dealing import CardField
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, EditForm, Submit
from campaigns.engine.runner.refusals import Forbidden
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from characters.equipment.holding import (
    NOT_HELD,
    belongings,
    nothing_yet,
    offer_items,
    refuse_if_down,
    scales_field,
)
from characters.equipment.tweaks.drafts import (
    DIRECTOR,
    HALVES,
    WRITING,
    TweakFacts,
    likeliest_crafter,
    might_craft,
)
from characters.sheets.d20.references import offer_references
from rules.effect_editor import EffectsField
from rules.models.d20 import TweakIdea
from rules.resolvers.effects.verbs.d20 import D20Holder

NEEDS_A_CRAFTER = "It takes a skilled NPC, or another Lead with crafting."

_crafters = choices.members(lambda viewer, member: member.in_play and not member.hidden)


def _ideas(state: TableState, viewer: Viewer) -> Iterator[tuple[TweakIdea, str]]:
    return ((idea, "") for idea in state.library.offered(TweakIdea))


class WritingForm(CommandForm):
    more_fields = ("tweak_effects", "temper_effects")
    more_label = "Effects (optional)"

    tweak = forms.CharField(label="Tweak: what helps", max_length=200, required=False)
    temper = forms.CharField(label="Temper: what it costs", max_length=200, required=False)
    tweak_effects = EffectsField(holder=D20Holder.TWEAK, label="The Tweak's effects")
    temper_effects = EffectsField(holder=D20Holder.TWEAK, label="The Temper's effects")
    scales = scales_field("Scales, paid once agreed")
    crafter = RowField(
        _crafters,
        label="Worked on by",
        blank="Nobody",
        missing=NEEDS_A_CRAFTER,
        widget=forms.Select,
    )

    def list_crafters(self, owner: CastMember) -> bool:
        """Offer the crafters, and say whether there are any. A Director is offered everyone."""
        field = self._row_field("crafter")
        if not self.viewer.is_director:
            field.choices = [
                (each.pk, each.shown_name)
                for each in (self.state.at_hand if self.state.scenes else self.state.members)
                if might_craft(self.state, owner, each)
            ]
        anyone = any(field.widget.choices)
        if not anyone:
            self.lede = f"Nobody here can do the work. {NEEDS_A_CRAFTER}"
            self.submits, self.fields = (), {}
        return anyone


class ProposeForm(WritingForm):
    heading = "A Tweak and its Temper"
    submits: tuple[Submit, ...] = (Submit("Propose it", hint="in your own words"),)
    short_fields = ("item", "crafter")
    field_order = ["item", "crafter", "tweak", "temper", "scales"]

    member = RowField(choices.playable, missing=choices.NOT_YOURS)
    item = RowField(nothing_yet, missing=NOT_HELD, widget=forms.Select)
    idea = RowField(_ideas, required=False, missing="That idea is not in this campaign's Packs.")

    def prepare(self) -> None:
        owner = self.row("member")
        refuse_if_down(self, owner)
        partner = self.viewer.name_of(owner) if self.viewer.is_director else "the Director"
        self.lede = (
            f"Write one half, and {partner} writes the other. "
            "Neither may change Damage Rating or Affinity. "
            "Whenever the Tweak can work, so can the Temper."
        )
        gear = belongings(self.state, owner)
        gear = tuple(sorted(gear, key=lambda each: (not each.item.wielded, not each.entry.damage)))
        offer_items(self, "item", gear)
        offer_references(self)
        self.initial.update(scales=min(1, owner.character.scales))
        self.initial.setdefault("crafter", getattr(likeliest_crafter(self.state, owner), "pk", ""))

    def draw(self) -> None:
        """Each idea is a button that sends the form."""
        if not self.list_crafters(self.row("member")):
            return
        for idea in self.state.library.offered(TweakIdea):
            label = self.state.library.label(idea, idea.tweak)
            self.submits += (Submit(label, "idea", str(idea.pk), idea.temper, style=""),)
            self.submits_label = "Propose yours, or let an idea fill in the rest"

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        writing = {name: given.pop(name) for name in WRITING}
        return {**given, "writing": writing, "scales": given["scales"] or 0}


class VersionForm(CommandForm):
    heading = "Agree to a Tweak and Temper"

    card = CardField(TweakFacts)
    # The draft that was on the screen, so that nobody agrees to words they have not seen.
    version = forms.IntegerField(widget=forms.HiddenInput)


class WriteForm(VersionForm, WritingForm, EditForm):
    submits = (Submit("Save and agree"),)

    def prepare(self) -> None:
        card = self.row("card")
        facts = TweakFacts.on(card)
        if not self.viewer.acts_for(self.state.member(card.member_id)):
            raise Forbidden("Only the item's owner and the Director write its Tweak and Temper.")
        self.heading = f"Tweak {facts.name}"
        self.initial["version"] = facts.version
        if not self.viewer.is_director:
            theirs = facts.half_of(DIRECTOR)
            self.director_fields = (theirs, f"{theirs}_effects")
            self._withhold_director_fields()
            self.lede = (
                f"The Director's {theirs.title()}: {facts.words(theirs) or 'not written yet'}"
            )
        for half in HALVES:
            if half in self.fields and not facts.words(half):
                self.order_fields([half])  # The first field has the focus.
        if facts.needs_crafter:
            self.order_fields(["crafter"])
        else:
            del self.fields["crafter"]
        offer_references(self)

    def draw(self) -> None:
        if "crafter" in self.fields:
            owner = self.state.member(self.row("card").member_id)
            self.initial["crafter"] = getattr(likeliest_crafter(self.state, owner), "pk", "")
            self.list_crafters(owner)

    def current(self) -> dict[str, Any]:
        facts = TweakFacts.on(self.row("card"))
        return {**facts.writing, "scales": facts.scales}

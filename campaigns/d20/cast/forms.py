from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, TermField, TickField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.state import TableState
from campaigns.scenes.cast.forms import AddNpcBase, EditCharacterBase
from characters.in_play.d20.state import sheet_of
from characters.sheets.forms import DESCRIPTION, NamingForm
from rules.models.d20 import NpcTemplate, Species
from rules.resolvers.d20.terms import Challenge, Prowess, RankedWord, Talent

STATS = ("base_hp", "base_sp", "base_ep", "base_xp")
NUMBERS = (*STATS, *Talent, "base_defense")


def _stat(label: str, least: int = 0) -> forms.IntegerField:
    """Left blank it is the usual number, or a template's, or what a fallen Lead had."""
    widget = forms.NumberInput({"placeholder": "As usual"})
    return forms.IntegerField(
        label=label, min_value=least, max_value=999, required=False, widget=widget
    )


def _level(levels: type[RankedWord] = Prowess, label: str | None = None) -> TermField:
    return TermField(levels, label=label, widget=forms.Select, blank="As usual")


def _species(state: TableState, viewer: Viewer) -> Iterator[tuple[Species, str]]:
    """Those on offer, and any that a Character still has, so that saving never strips it."""
    held = {member.character.species_id for member in state.members}
    for species in state.library.all(Species):
        if species.pk in held or state.library.offers(species):
            yield species, state.library.label(species)


class CharacterForm(NamingForm):
    more_fields: tuple[str, ...] = NUMBERS
    short_fields: tuple[str, ...] = NUMBERS
    more_label = "Stats and Talents"

    base_hp = _stat("HP", least=1)
    base_sp = _stat("SP")
    base_ep = _stat("EP")
    base_xp = _stat("XP")
    muscle = _level()
    focus = _level()
    knowledge = _level()
    charm = _level()
    cunning = _level()
    spark = _level()
    base_defense = _level(Challenge, "Defense Challenge")


class AddLeadForm(CharacterForm):
    heading = "A quick Lead"
    lede = "Ready to play at once, with no Species, Skills or Equipment."
    submits = (Submit("Take the stage"),)

    seat = RowField(choices.seats, label="Played by", blank="Nobody yet", widget=forms.Select)


class AddNpcForm(AddNpcBase, CharacterForm):
    more_fields = ("pronouns", "alias", "hidden", "introduced", *NUMBERS)
    more_label = "Stats, Talents and secrecy"
    short_fields = ("template", "count", *NUMBERS)
    field_order = [
        "name",
        "template",
        "count",
        "scene",
        "pronouns",
        "alias",
        "hidden",
        "introduced",
    ]

    template = RowField(
        choices.offered(NpcTemplate), blank="None", widget=forms.Select, missing=choices.NOT_OFFERED
    )


class EditCharacterForm(EditCharacterBase, CharacterForm):
    director_fields = (*EditCharacterBase.director_fields, "species", "plot_armour", *NUMBERS)
    npc_fields = (*EditCharacterBase.npc_fields, "plot_armour")
    field_order = [*DESCRIPTION, "seat", "species"]
    more_label = "Stats and Talents, before Species, Skills and Equipment"

    species = RowField(_species, blank="None", widget=forms.Select, missing=choices.NOT_OFFERED)
    plot_armour = TickField(
        label="Plot armour", help_text="Dropped, with Baggage and Fate, in place of simply Out."
    )

    def prepare(self) -> None:
        super().prepare()
        for name in self.fields.keys() & NUMBERS:
            field = self.fields[name]
            field.required = True
            if isinstance(field, TermField):
                field.choices = [(key, term.label) for key, term in field.terms.items()]

    def current(self) -> dict[str, Any]:
        member = self.row("member")
        character = member.character
        return {
            **super().current(),
            **{name: getattr(character, name) for name in (*STATS, "plot_armour")},
            **{talent.value: character.base_prowess(talent) for talent in Talent},
            "base_defense": Challenge(character.base_defense),
            "species": sheet_of(self.state, member).species,
        }

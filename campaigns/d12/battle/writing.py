"""The GM writes an Attack or a Weakness at the table. It changes that one NPC, not its Pack."""

from dataclasses import replace
from typing import Any, TypeVar

from django import forms

from campaigns.d12.battle.knowledge import Part, discovery
from campaigns.d12.battle.turns import unsettled
from campaigns.d12.zones.board import Board
from campaigns.engine.lines import Line
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import (
    Chips,
    HiddenTick,
    ProseField,
    RowField,
    TermField,
    TickField,
)
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.in_play.d12.state import sheet_of
from rules.resolvers.d12.npcs import NamedAttack, NamedWeakness, Profile
from rules.resolvers.d12.terms import WEAKNESS_PENALTY, Reach, Spread
from rules.text import fold
from rules.typed_json import to_json

P = TypeVar("P", NamedAttack, NamedWeakness)
MOST_PARTS = 20

npcs = choices.members(lambda viewer, member: not member.is_lead)


class PartForm(CommandForm):
    noun = ""
    held_in = ""

    member = RowField(npcs, missing=choices.NOT_IN_CAST)
    # The name of the one being edited. Blank for a new one.
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    name = forms.CharField(max_length=100)
    description = ProseField(rows=2, max_length=2_000, help_text="Secret until it is known.")
    remove = TickField(widget=HiddenTick)

    def prepare(self) -> None:
        npc, was = self.row("member"), self["was"].value()
        profile = sheet_of(self.state, npc).profile
        assert profile
        self.profile, self.parts = profile, getattr(profile, self.held_in)
        self.old = next((part for part in self.parts if part.name == was), None)
        if was and not self.old:
            raise Stale(f"That {self.noun} has been renamed or removed.")
        self.heading = f"{npc.character.name}: {was or f'a new {self.noun}'}"
        if self.old:
            self.initial.update(vars(self.old))
            self.submits = (Submit("Save"), Submit("Remove it", "remove", "on", style="btn-danger"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = [fold(part.name) for part in self.parts if part is not self.old]
        if fold(name) in others:
            raise forms.ValidationError(f"It already has one called {name}.")
        if len(others) >= MOST_PARTS and not self.old:
            raise forms.ValidationError(f"An NPC has at most {MOST_PARTS}.")
        return name

    def arguments(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        member, _, remove = (values.pop(name) for name in ("member", "was", "remove"))
        if remove and not self.old:
            raise Refusal(f"Say which {self.noun} to remove.")
        written = {name: value for name, value in values.items() if value is not None}
        rows = self.old.rows if self.old else ()
        new = None if remove else self.make(**written, rows=rows)
        return {"member": member, "profile": self.profile, "old": self.old, "new": new}

    def make(self, **values: Any) -> Part:
        raise NotImplementedError


class WriteAttackForm(PartForm):
    noun, held_in = "Attack", "attacks"
    short_fields = ("name", "harm")
    field_order = ["name", "harm", "target", "reach", "tell"]

    harm = forms.IntegerField(
        min_value=0, max_value=99, required=False, help_text="Blank splits its Presence."
    )
    target = TermField(Spread, initial=Spread.ONE, required=False)
    reach = TermField(Reach, initial=Reach.ZONE, required=False)
    tell = forms.CharField(max_length=200, required=False, help_text="The clue, as it winds up.")

    def make(self, **values: Any) -> Part:
        return NamedAttack(**values)


class WriteWeaknessForm(PartForm):
    noun, held_in = "Weakness", "weaknesses"
    short_fields = ("name", "penalty")
    field_order = ["name", "penalty", "provokes"]

    penalty = forms.IntegerField(
        label="Presence lost", min_value=0, max_value=12, initial=WEAKNESS_PENALTY, required=False
    )
    provokes = forms.ChoiceField(required=False)

    def prepare(self) -> None:
        super().prepare()
        answers = [("", "Nothing"), *((each.name, each.name) for each in self.profile.attacks)]
        self.fields["provokes"] = forms.ChoiceField(
            label="It answers with", choices=answers, required=False, widget=Chips, initial=""
        )

    def make(self, **values: Any) -> Part:
        return NamedWeakness(**values)


def _replaced(parts: tuple[P, ...], old: P | None, new: P | None) -> tuple[P, ...]:
    at = parts.index(old) if old else len(parts)
    return parts[:at] + ((new,) if new else ()) + parts[at + 1 :]


def _rename(play: Play, npc: CastMember, old: Part | None, new: Part | None, column: str) -> None:
    """Discoveries and fighters refer to a part by name, so rename or remove it there too."""
    if old is None or (new and new.name == old.name):
        return
    if known := discovery(play.state, npc, old):
        play.update(known, name=new.name if new else old.name, archived=not new)
    if board := Board.of(play.state, npc):
        if unsettled(board):
            raise Refusal("Settle the waiting card before renaming or removing this.")
        fighter, now = board.fighter(npc), new.name if new else ""
        held = (now if name == old.name else name for name in getattr(fighter, column))
        play.update(fighter, **{column: list(filter(None, held))})


def _save(
    play: Play, npc: CastMember, profile: Profile, old: Part | None, new: Part | None
) -> None:
    play.update(sheet_of(play.state, npc).stats, profile=to_json(profile))
    what = f"has {new.name}" if new else f"no longer has {old and old.name}"
    play.log(Line(npc.character.name, what, minor=True, chore=True), about=[npc], secret=True)


@command(WriteAttackForm, director_only=True)
def write_attack(
    play: Play,
    *,
    member: CastMember,
    profile: Profile,
    old: NamedAttack | None,
    new: NamedAttack | None,
) -> None:
    _rename(play, member, old, new, "provoked")
    weaknesses = tuple(
        replace(each, provokes=new.name if new else "")
        if old and each.provokes == old.name
        else each
        for each in profile.weaknesses
    )
    attacks = _replaced(profile.attacks, old, new)
    _save(play, member, replace(profile, attacks=attacks, weaknesses=weaknesses), old, new)


@command(WriteWeaknessForm, director_only=True)
def write_weakness(
    play: Play,
    *,
    member: CastMember,
    profile: Profile,
    old: NamedWeakness | None,
    new: NamedWeakness | None,
) -> None:
    _rename(play, member, old, new, "exploited")
    weaknesses = _replaced(profile.weaknesses, old, new)
    _save(play, member, replace(profile, weaknesses=weaknesses), old, new)

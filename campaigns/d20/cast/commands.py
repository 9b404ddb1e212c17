from typing import Any

from campaigns.d20.cast import forms
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember, Seat
from campaigns.scenes.cast.editing import edit_member
from campaigns.scenes.cast.joining import add_npcs
from characters.builder.d20.leads import new_lead
from characters.builder.leads import take_the_stage
from characters.unlocks.earnings import keep_awards
from characters.unlocks.legality import staying_legal


@command(forms.AddLeadForm, director_only=True)
def add_lead(play: Play, *, seat: Seat | None, **character: Any) -> None:
    """The quick way to a finished Lead, past the builder."""
    take_the_stage(play, new_lead(play, seat, character))


@command(forms.AddNpcForm, director_only=True)
def add_npc(play: Play, **npc: Any) -> None:
    add_npcs(play, **npc)


@command(forms.EditCharacterForm)
def edit_character(play: Play, *, member: CastMember, edits: dict[str, Any]) -> None:
    with staying_legal(play, member):
        if "seat" in edits:
            keep_awards(play, member, edits["seat"])
        edit_member(play, member, edits, forms.EditCharacterForm)

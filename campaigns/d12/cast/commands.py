from dataclasses import replace
from typing import Any

from campaigns.d12.cast import forms
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from campaigns.scenes.cast.editing import edit_member
from campaigns.scenes.cast.joining import add_npcs
from campaigns.scenes.prep.npcs import PrepareNpcBase, cast_new
from characters.in_play.d12.state import sheet_of
from rules.typed_json import to_json


@command(forms.AddNpcForm, director_only=True)
def add_npc(play: Play, **npc: Any) -> None:
    add_npcs(play, **npc)


class PrepareNpcForm(PrepareNpcBase, forms.AddNpcForm):
    pass


@command(PrepareNpcForm, director_only=True)
def prepare_npc(play: Play, **npc: Any) -> None:
    cast_new(play, **npc)


@command(forms.EditCharacterForm)
def edit_character(play: Play, *, member: CastMember, edits: dict[str, Any]) -> None:
    sheet = sheet_of(play.state, member)
    numbers = {name: edits[name] for name in (*forms.PROFILE, *forms.BONUSES) if name in edits}
    if sheet.profile and numbers:
        play.update(sheet.stats, profile=to_json(replace(sheet.profile, **numbers)))
    else:
        play.update(sheet.stats, **numbers)
    edit_member(play, member, edits, forms.EditCharacterForm, written=numbers)

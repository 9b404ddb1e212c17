"""New NPCs for a prepared Scene."""

from typing import Any

from campaigns.d12.cast.forms import AddNpcForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.scenes.prep.npcs import PrepareNpcBase, cast_new


class PrepareNpcForm(PrepareNpcBase, AddNpcForm):
    pass


@command(PrepareNpcForm, director_only=True)
def prepare_npc(play: Play, **npc: Any) -> None:
    cast_new(play, **npc)

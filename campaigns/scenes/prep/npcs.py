"""What each ruleset's `prepare_npc` shares: new NPCs, hidden until their Scene starts."""

from typing import Any

from campaigns.engine.runner.fields import TickField
from campaigns.engine.runner.play import Play
from campaigns.models import PreparedRole, PreparedScene
from campaigns.scenes.cast.forms import AddNpcBase
from campaigns.scenes.cast.joining import add_npcs
from campaigns.scenes.prep.scenes import PreparedForm, whole_cast_of


class PrepareNpcBase(AddNpcBase, PreparedForm):
    lede = "A name or a template is enough. They are hidden until the Scene starts."

    looks_on = TickField(label="Only looks on, if the Scene has a fight")

    def prepare(self) -> None:
        del self.fields["scene"], self.fields["introduced"]
        self.fields["hidden"].label = "Stays hidden even then"


def cast_new(
    play: Play, *, prepared: PreparedScene, hidden: bool, looks_on: bool, **npc: Any
) -> None:
    company = list(whole_cast_of(play.state, prepared))
    for member in add_npcs(play, hidden=True, company=company, **npc):
        play.create(PreparedRole(prepared=prepared, member=member, lurks=hidden, looks_on=looks_on))

"""Writing how to play an NPC, on stage or still in the prep."""

from typing import Any

from campaigns.engine.names import stem
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import EditForm
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.runner.telling import log_prep
from campaigns.engine.state import TableState
from campaigns.models import CastMember, PreparedScene
from campaigns.scenes.personas.forms import PERSONA, PersonaForm
from campaigns.scenes.personas.rows import of_kind, persona_of, write_persona
from campaigns.scenes.prep.scenes import whole_cast_of

_npcs = choices.members(lambda viewer, member: not member.is_lead)


def _rest_of_mob(state: TableState, member: CastMember) -> list[CastMember]:
    """The other Goblins beside Goblin 1: on stage, or else in the Scenes prepared for them."""
    if scene := state.scene_of(member):
        company = state.cast_of(scene)
    else:
        casts = (whole_cast_of(state, each) for each in state.rows(PreparedScene))
        company = list({each: None for cast in casts if member in cast for each in cast})
    return [each for each in of_kind(stem(member.character.name), company) if each != member]


class DescribeNpcForm(PersonaForm, EditForm):
    lede = "Players see none of this, even if you open the sheet to them."

    member = RowField(_npcs, missing=choices.NOT_IN_CAST)
    whole_mob = TickField()

    def prepare(self) -> None:
        member = self.row("member")
        name = member.character.name
        self.heading = f"How to play {name}"
        if others := _rest_of_mob(self.state, member):
            label = f"Make these changes to every {stem(name)} with them ({len(others)} more)"
            self.fields["whole_mob"].label = label
        else:
            del self.fields["whole_mob"]

    def current(self) -> dict[str, Any]:
        persona = persona_of(self.state, self.row("member"))
        return {name: getattr(persona, name, "") for name in PERSONA}


@command(DescribeNpcForm, director_only=True)
def describe_npc(
    play: Play, *, member: CastMember, edits: dict[str, str], whole_mob: bool = False
) -> None:
    for each in [member, *(_rest_of_mob(play.state, member) if whole_mob else ())]:
        write_persona(play, each, edits)
    if play.changes:
        what = f"notes how to play {member.character.name}"
        log_prep(play, what)

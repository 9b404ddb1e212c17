"""The GM moves a Scene from any phase to any other."""

from campaigns.d12.cast.harm import clear_harm
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.runner.choices import open_scenes
from campaigns.engine.runner.fields import RowField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Scene
from campaigns.models.d12 import ScenePhase
from campaigns.scenes.commands import ENDED
from characters.in_play.d12.state import phase_of, sheet_of
from rules.resolvers.d12.terms import Phase
from rules.resolvers.wording import listed


def set_phase(play: Play, scene: Scene, phase: Phase) -> None:
    play.scene = scene
    if phase is phase_of(play.state, scene):
        return
    row = next((row for row in play.state.rows(ScenePhase) if row.scene_id == scene.pk), None)
    if row:
        play.update(row, phase=phase.value)
    else:
        play.create(ScenePhase(scene=scene, phase=phase.value))
    where = f" in {scene.title}" if len(play.state.scenes) > 1 else ""
    what = "returns" if phase is Phase.CALM else "begins"
    kind = LineKind.FIGHT if phase is Phase.BATTLE else LineKind.DEED
    play.log(Line(phase.label, what + where, kind=kind))


def _party_in(state: TableState, scene: Scene) -> list[CastMember]:
    """The Players' Characters. Only their Harm is cleared on a return to Calm, not an NPC's."""
    return [each for each in state.cast_of(scene) if each.is_lead]


def harmed_in(state: TableState, scene: Scene) -> list[CastMember]:
    return [each for each in _party_in(state, scene) if sheet_of(state, each).harm]


class CalmForm(CommandForm):
    heading = "Return to Calm"
    submits: tuple[Submit, ...] = (Submit("Return to Calm"),)

    scene = RowField(open_scenes, missing=ENDED)
    clear = TickField(label="Clear Harm")

    def draw(self) -> None:
        if harmed := harmed_in(self.state, self.row("scene")):
            self.lede = f"Harm is still on {listed(each.shown_name for each in harmed)}."
            self.submits = (Submit("Clear their Harm", "clear", "on"), Submit("Keep it", style=""))
        else:
            del self.fields["clear"]


@command(CalmForm, director_only=True)
def begin_calm(play: Play, *, scene: Scene, clear: bool) -> None:
    if phase_of(play.state, scene) is Phase.CALM:
        raise Stale("This Scene is already Calm.")
    set_phase(play, scene, Phase.CALM)
    for member in _party_in(play.state, scene) if clear else ():
        clear_harm(play, member)

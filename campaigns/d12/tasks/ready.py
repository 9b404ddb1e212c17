"""A Task, ready to call from the desk."""

from fractions import Fraction

from django import forms

from campaigns.d12.tasks.called import call_task
from campaigns.d12.tasks.targets import TargetField
from campaigns.engine.rulesets import ReadyRoll, ReadyRolls
from campaigns.engine.runner.fields import TickField
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Scene
from characters.in_play.d12.state import phase_of
from rules.resolvers.d12.tasks import CALM_TARGET, odds
from rules.resolvers.d12.terms import Phase


def _target(state: TableState, roll: ReadyRoll, scene: Scene | None) -> int:
    """Calm has one target, whatever was prepared. A Scene yet to start has no phase."""
    return CALM_TARGET if scene and phase_of(state, scene) is Phase.CALM else int(roll["target"])


class ReadyTasks(ReadyRolls):
    def fields(self) -> dict[str, forms.Field]:
        return {
            "target": TargetField(help_text=f"While it is Calm, the target is {CALM_TARGET}."),
            "unhelped": TickField(label="No Skill or Tactic can help"),
        }

    def title(self, roll: ReadyRoll) -> str:
        return f"Task at {roll['target']}"

    def note(self, state: TableState, roll: ReadyRoll, scene: Scene | None) -> str:
        return "" if _target(state, roll, scene) == roll["target"] else f"{CALM_TARGET} in Calm"

    def odds(
        self, state: TableState, member: CastMember, roll: ReadyRoll, scene: Scene | None
    ) -> Fraction:
        return odds(_target(state, roll, scene))

    def call(self, play: Play, members: list[CastMember], roll: ReadyRoll, reason: str) -> None:
        phase = phase_of(play.state, play.state.scene_of(members[0]))
        given = {**roll, "target": None} if phase is Phase.CALM else roll
        call_task(play, members=members, reason=reason, consequence=None, **given)

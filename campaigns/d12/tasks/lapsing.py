"""A Task's card lasts as long as the phase, and any consequence, that it was dealt for."""

from collections.abc import Iterator

from campaigns.d12.tasks.facts import ClaimFacts, DealtTask, TaskFacts
from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from campaigns.models.d12 import Consequence
from characters.in_play.d12.state import phase_of
from rules.resolvers.d12.terms import Phase

UNPINNED = "That consequence is no longer pinned."


def _pinned(state: TableState, viewer: Viewer) -> Iterator[tuple[Consequence, str]]:
    return ((each, each.text) for each in state.rows(Consequence))


def consequence_field(*, required: bool = True) -> RowField:
    return RowField(_pinned, missing=UNPINNED, required=required)


def can_avert(state: TableState, member: CastMember, consequence: Consequence) -> bool:
    scene = state.scene_of(member)
    here = scene is not None and scene.pk == consequence.scene_id
    return here and phase_of(state, scene) is Phase.TENSION


def why_not_averting(state: TableState, member: CastMember, averts: int, target: int | None) -> str:
    """Blank while they can try to avert that consequence, at that target."""
    consequence = next((each for each in state.rows(Consequence) if each.pk == averts), None)
    if consequence is None:
        return UNPINNED
    if not can_avert(state, member, consequence):
        return f"{member.shown_name} is no longer in the Tension where that was at stake."
    if consequence.target not in (None, target):
        return f"The target to avert it is {consequence.target}."
    return ""


def why_lapsed(state: TableState, card: Card) -> str:
    """Why a Task's card no longer applies. Blank if it still does."""
    member, facts = state.member(card.member_id), DealtTask.on(card)
    task, averts = facts.task, facts.averts
    phase = phase_of(state, state.scene_of(member))
    if phase is not task.phase:
        return f"It was dealt in {task.phase.label}, and now it is {phase.label}."
    return why_not_averting(state, member, averts, task.target) if averts else ""


def clear_lapsed(play: Play) -> None:
    """Claims of help lapse too, and so stand: a veto would deal a Task that no longer applies."""
    for card in play.state.rows(Card):
        if card.kind in (TaskFacts.kind, ClaimFacts.kind) and (why := why_lapsed(play.state, card)):
            play.archive(card)
            if card.kind == TaskFacts.kind:
                member = play.state.member(card.member_id)
                whose, reason = f"{member.shown_name}'s Task", TaskFacts.on(card).reason
                line = Line(whose, "lapses", reason, details=(why,), minor=True)
                play.log(line, about=[member], secret=card.secret)

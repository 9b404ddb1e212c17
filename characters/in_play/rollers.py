"""Choosing who is called on to roll: one by one, or all the Leads in one tap."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import ManyChips, RowsField
from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember, Scene
from characters.in_play.acting import why_down


@remembered
def leads_to_call(state: TableState, scene: Scene | None = None) -> list[CastMember]:
    """The Leads who can act: in this Scene, or else anywhere."""
    leads = (lead for lead in state.leads if scene in (None, state.scene_of(lead)))
    return [lead for lead in leads if not why_down(state, lead)]


@dataclass(frozen=True)
class Party:
    label: str
    chooses: list[int]
    among: list[int]


def _parties(state: TableState) -> Iterator[Party]:
    """All the Leads, and if they are split up, those of each Scene."""
    everyone, among = leads_to_call(state), [lead.pk for lead in state.leads]
    if len(everyone) > 1:
        yield Party(f"All {state.ruleset.lead}s", [lead.pk for lead in everyone], among)
    for scene in state.scenes:
        if 1 < len(here := leads_to_call(state, scene)) < len(everyone):
            yield Party(f"All in {scene.title}", [lead.pk for lead in here], among)


class _RollerChips(ManyChips):
    template_name = "campaigns/engine/forms/roller_chips.html"
    # Set for a Director.
    state: TableState | None = None

    def get_context(self, *arguments: Any) -> dict[str, Any]:
        parties = list(_parties(self.state)) if self.state else []
        return {**super().get_context(*arguments), "parties": parties}


class RollersField(RowsField):
    widget = _RollerChips

    def __init__(self, *, label: str, missing: str = choices.NOT_YOURS) -> None:
        super().__init__(choices.playable, label=label, missing=missing)

    def offer(self, state: TableState, viewer: Viewer, chosen: Any = ()) -> None:
        super().offer(state, viewer, chosen)
        self.widget.state = state if viewer.is_director else None

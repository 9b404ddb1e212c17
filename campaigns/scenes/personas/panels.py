from dataclasses import dataclass

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Persona
from campaigns.scenes.personas.rows import persona_of


@dataclass(frozen=True)
class PersonaView:
    member_id: int
    role: str
    # Labels, each with its Markdown.
    parts: tuple[tuple[str, str], ...]


@panel("campaigns/scenes/personas/panels/persona.html", "sheet", directors_only=True)
def persona_view(state: TableState, viewer: Viewer, member_id: int) -> PersonaView | None:
    member = state.find(CastMember, member_id)
    if member is None or member.is_lead:
        return None
    row = persona_of(state, member) or Persona()
    parts = {"Want": row.want, "Voice": row.voice, "Secret": row.hidden_truth}
    return PersonaView(member.pk, row.role, tuple(each for each in parts.items() if each[1]))

from dataclasses import replace

from campaigns.engine.projection.cast import MemberView, Roster, member_views
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.scenes.personas.rows import roles_of


@panel("campaigns/scenes/cast/panels/cast.html", "cast")
def _cast(state: TableState, viewer: Viewer, subject: int) -> Roster:
    fallen = [member for member in state.members if member.character.perished]
    everyone = _with_roles(state, viewer, [each for each in state.members if each not in fallen])
    leads = tuple(member for member in everyone if member.is_lead)
    npcs = tuple(member for member in everyone if not member.is_lead)
    return Roster(viewer.is_director, leads, npcs, _with_roles(state, viewer, fallen))


def _with_roles(
    state: TableState, viewer: Viewer, members: list[CastMember]
) -> tuple[MemberView, ...]:
    roles = roles_of(state, members) if viewer.is_director else {}
    views = member_views(state, viewer, members)
    return tuple(replace(each, role=roles[each.id]) if each.id in roles else each for each in views)

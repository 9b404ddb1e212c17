from campaigns.engine.projection.cast import Roster, member_views
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState


@panel("campaigns/scenes/cast/panels/cast.html", "cast")
def _cast(state: TableState, viewer: Viewer, subject: int) -> Roster:
    fallen = [member for member in state.members if member.character.perished]
    everyone = member_views(state, viewer, [each for each in state.members if each not in fallen])
    leads = tuple(member for member in everyone if member.is_lead)
    npcs = tuple(member for member in everyone if not member.is_lead)
    return Roster(viewer.is_director, leads, npcs, member_views(state, viewer, fallen))

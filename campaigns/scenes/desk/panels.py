from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.scenes.desk.projection import DeskView, desk_view


@panel("campaigns/scenes/desk/panels/desk.html", "table", directors_only=True)
def _desks(state: TableState, viewer: Viewer, subject: int) -> tuple[DeskView, ...]:
    return tuple(desk_view(state, viewer, scene) for scene in state.scenes)

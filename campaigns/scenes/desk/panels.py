from dataclasses import dataclass

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.scenes.desk.projection import DeskView, LeftOver, desk_view, left_over


@dataclass(frozen=True)
class Desks:
    scenes: tuple[DeskView, ...]
    left: LeftOver | None


@panel("campaigns/scenes/desk/panels/desk.html", "table", directors_only=True)
def _desks(state: TableState, viewer: Viewer, subject: int) -> Desks:
    desks = tuple(desk_view(state, viewer, scene) for scene in state.scenes)
    return Desks(desks, left_over(state, viewer))


@panel("campaigns/scenes/desk/panels/left_over.html", "prep", directors_only=True)
def _left_over(state: TableState, viewer: Viewer, subject: int) -> LeftOver | None:
    return left_over(state, viewer)

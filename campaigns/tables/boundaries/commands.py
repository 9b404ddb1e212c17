from collections.abc import Iterator

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import Boundary


def _boundaries(state: TableState, viewer: Viewer) -> Iterator[tuple[Boundary, str]]:
    return ((boundary, boundary.text) for boundary in state.rows(Boundary))


class BoundaryForm(CommandForm):
    heading = "A line or veil"

    boundary = RowField(_boundaries, missing="That is no longer on the list.")


@command(BoundaryForm, director_only=True)
def hear_boundary(play: Play, *, boundary: Boundary) -> None:
    if not boundary.heard:
        play.update(boundary, heard=True)
        play.log(Line("The table", f"has a new {boundary.kind}", minor=True))


class RemoveForm(BoundaryForm):
    lede = (
        "Ask the table first: someone may still need it. The story will say that one was removed."
    )
    submits = (Submit("Remove it", style="btn-danger"),)

    def prepare(self) -> None:
        self.heading = f"Remove “{self.row('boundary').text}”?"


@command(RemoveForm, director_only=True)
def remove_boundary(play: Play, *, boundary: Boundary) -> None:
    """Its words stay out of the log, which is kept for good and read aloud."""
    play.archive(boundary)
    play.log(Line(play.seat.name, f"removes a {boundary.kind} from the table's list", minor=True))

from dataclasses import dataclass

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Handout


@dataclass(frozen=True)
class HandoutView:
    id: int
    title: str
    text: str
    picture: str
    alt: str
    revealed: bool
    showing: bool


@dataclass(frozen=True)
class Handouts:
    directing: bool
    handouts: tuple[HandoutView, ...]


def visible_handouts(state: TableState, viewer: Viewer) -> list[Handout]:
    """Newest first."""
    return [row for row in reversed(state.rows(Handout)) if viewer.sees_row(row)]


def _views(viewer: Viewer, rows: list[Handout]) -> Handouts:
    views = (
        HandoutView(
            row.pk,
            row.title,
            viewer.reads(row.text),
            row.picture,
            row.alt,
            row.revealed,
            row.showing,
        )
        for row in rows
    )
    return Handouts(viewer.is_director, tuple(views))


@panel("campaigns/scenes/handouts/panels/showing.html", "frame")
def _showing(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    return _views(viewer, [row for row in visible_handouts(state, viewer) if row.showing])


@panel("campaigns/scenes/handouts/panels/handouts.html", "handouts")
def _handouts(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    return _views(viewer, visible_handouts(state, viewer))


@panel("campaigns/scenes/handouts/panels/unrevealed.html", "prep")
def _unrevealed(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    return _views(viewer, [row for row in visible_handouts(state, viewer) if not row.revealed])

from dataclasses import dataclass

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Handout, Seat


@dataclass(frozen=True)
class HandoutView:
    id: int
    title: str
    text: str
    picture: str
    alt: str
    revealed: bool
    # On this viewer's screen. For a Director, on anyone's.
    showing: bool
    # Some Players have it, though not all. Only a Director is told which.
    is_private: bool
    holders: tuple[str, ...]
    watchers: tuple[str, ...]


@dataclass(frozen=True)
class Handouts:
    directing: bool
    handouts: tuple[HandoutView, ...]


def visible_handouts(state: TableState, viewer: Viewer) -> list[Handout]:
    """Newest first."""
    return [row for row in reversed(state.rows(Handout)) if viewer.sees_row(row)]


def holders(state: TableState, handout: Handout) -> list[Seat]:
    """The Players at the table who have it."""
    players = (seat for seat in state.seats if not seat.is_director)
    return [seat for seat in players if Viewer.of(seat).sees_row(handout)]


def _is_showing(viewer: Viewer, row: Handout) -> bool:
    return row.showing or any(viewer.is_director or pk == viewer.seat_id for pk in row.showing_to)


def handout_view(state: TableState, viewer: Viewer, row: Handout) -> HandoutView:
    chosen = row.revealed_to or row.showing_to
    seats = holders(state, row) if viewer.is_director and chosen else []
    return HandoutView(
        id=row.pk,
        title=row.title,
        text=viewer.reads(row.text),
        picture=row.picture,
        alt=row.alt,
        revealed=row.revealed,
        showing=_is_showing(viewer, row),
        is_private=row.is_out and not row.revealed,
        holders=tuple(seat.name for seat in seats),
        watchers=tuple(seat.name for seat in seats if seat.pk in row.showing_to),
    )


def _views(state: TableState, viewer: Viewer, rows: list[Handout]) -> Handouts:
    return Handouts(viewer.is_director, tuple(handout_view(state, viewer, row) for row in rows))


@panel("campaigns/scenes/handouts/panels/showing.html", "frame")
def _showing(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    """One that is showing to all comes last, since it put away whatever was showing before it."""
    rows = [row for row in visible_handouts(state, viewer) if _is_showing(viewer, row)]
    return _views(state, viewer, sorted(rows, key=lambda row: row.showing))


@panel("campaigns/scenes/handouts/panels/handouts.html", "handouts")
def _handouts(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    return _views(state, viewer, visible_handouts(state, viewer))


@panel("campaigns/scenes/handouts/panels/unrevealed.html", "prep")
def _unrevealed(state: TableState, viewer: Viewer, subject: int) -> Handouts:
    return _views(
        state, viewer, [row for row in visible_handouts(state, viewer) if not row.revealed]
    )

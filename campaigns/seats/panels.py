"""The Seats page's live list. Only Directors are sent it."""

from dataclasses import dataclass

from campaigns.projection.panels import panel
from campaigns.projection.viewer import Viewer
from campaigns.state import TableState
from rules import limits


@dataclass(frozen=True)
class SeatView:
    id: int
    name: str
    is_director: bool
    is_mine: bool
    leads: tuple[str, ...]


@dataclass(frozen=True)
class Seating:
    seats: tuple[SeatView, ...]
    shares_directing: bool
    limit: int = limits.SEATS


@panel("seats", "seats")
def _seating(state: TableState, viewer: Viewer, subject: int) -> Seating | None:
    if not viewer.is_director:
        return None
    seats = tuple(
        SeatView(
            id=seat.pk,
            name=seat.name,
            is_director=seat.is_director,
            is_mine=seat.pk == viewer.seat_id,
            leads=tuple(viewer.name_of(lead) for lead in state.leads if lead.seat_id == seat.pk),
        )
        for seat in state.seats
    )
    return Seating(seats, shares_directing=sum(seat.is_director for seat in seats) > 1)

"""Which Leads each seat has."""

from campaigns.engine.state import TableState
from campaigns.models import CastMember, Seat


def leads_of(state: TableState, seat_id: int) -> list[CastMember]:
    return [each for each in state.all_leads if each.seat_id == seat_id]


def living_leads(state: TableState, seat_id: int) -> list[CastMember]:
    """In play or in the builder."""
    return [each for each in leads_of(state, seat_id) if not each.character.perished]


def players_without_a_lead(state: TableState) -> list[Seat]:
    return [seat for seat in state.seats if not (seat.is_director or living_leads(state, seat.pk))]


def fallen_lead(state: TableState, seat_id: int) -> CastMember | None:
    """The Lead whose place the seat's next one takes: its latest, if none is left alive."""
    leads = leads_of(state, seat_id)
    return leads[-1] if leads and not living_leads(state, seat_id) else None

"""Whose XP an award is. It follows the Player from Lead to Lead (our ruling)."""

from campaigns.builder.leads import fallen_lead, living_leads
from campaigns.d20.state import awards_of
from campaigns.models import Award, CastMember, Seat
from campaigns.runner.play import Play
from campaigns.state import TableState


def record_award(play: Play, amount: int, members: list[CastMember], seats: list[Seat]) -> None:
    """A Player with two Leads earns what the first does, or their next would have it twice."""
    state = play.state
    leads = {str(member.pk): True for member in members}
    players = {}
    for seat in state.seats:
        theirs = living_leads(state, seat.pk)
        leads |= {str(lead.pk): lead in members for lead in theirs}
        players[str(seat.pk)] = theirs[0] in members if theirs else seat in seats
    play.create(Award(campaign=play.campaign, amount=amount, leads=leads, seats=players))


def keep_awards(play: Play, lead: CastMember, new_player: Seat | None) -> None:
    """For a Lead about to change hands. A newcomer who takes one over has earned what it has."""
    newcomer = {str(new_player.pk): True} if new_player else {}
    for award in awards_of(play.state, lead):
        play.update(award, leads=award.leads | {str(lead.pk): True}, seats=newcomer | award.seats)


def awarded_to(state: TableState, seat_id: int) -> int:
    return sum(each.amount for each in state.rows(Award) if each.is_for(seat_id))


def xp_in_store(state: TableState, seat_id: int) -> int:
    """What the Player's next Lead would start with, before its Species."""
    start = state.campaign.starting_xp
    if fallen := fallen_lead(state, seat_id):
        start = fallen.character.base_xp + fallen.character.xp_awarded
    return max(0, start + awarded_to(state, seat_id))

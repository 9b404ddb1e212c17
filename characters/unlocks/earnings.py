"""Whose XP an award is. It follows the Player from Lead to Lead (our ruling)."""

from campaigns.engine.leads import leads_of, living_leads
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState, remembered
from campaigns.models import CastMember, Seat
from campaigns.models.d20 import Award
from characters.in_play.d20.state import awards_of


def record_award(play: Play, amount: int, members: list[CastMember], seats: list[Seat]) -> None:
    """A Player with two Leads earns only what the first does, or their next would inherit twice."""
    state = play.state
    leads = {str(member.pk): True for member in members}
    players = {}
    for seat in state.seats:
        theirs = living_leads(state, seat.pk)
        leads |= {str(lead.pk): lead in members for lead in theirs}
        players[str(seat.pk)] = theirs[0] in members if theirs else seat in seats
    play.create(Award(campaign=play.campaign, amount=amount, leads=leads, seats=players))


def keep_awards(play: Play, lead: CastMember, new_player: Seat | None) -> None:
    """Before a Lead changes Player, make sure that it neither gains nor loses XP by that."""
    if not lead.is_lead:
        return
    _pin(play, [lead])
    if new_player and not living_leads(play.state, new_player.pk):
        _catch_up(play, new_player, awards_of(play.state, lead))


def _pin(play: Play, leads: list[CastMember]) -> None:
    """Record each award against these Leads, so that it no longer depends on who plays them."""
    for award in play.state.rows(Award):
        play.update(award, leads=award.leads | {str(e.pk): award.reaches(e) for e in leads})


def _catch_up(play: Play, seat: Seat, awards: list[Award]) -> None:
    """Give the Player these awards instead of their own, if they come to more. Never both."""
    state = play.state
    if sum(each.amount for each in awards) > awarded_to(state, seat.pk):
        _pin(play, leads_of(state, seat.pk))
        for award in state.rows(Award):
            play.update(award, seats=award.seats | {str(seat.pk): award in awards})


def withhold_awards(play: Play, lead: CastMember) -> None:
    """A Player's second Lead gets none of their past awards, because the first has them."""
    for award in awards_of(play.state, lead):
        play.update(award, leads=award.leads | {str(lead.pk): False})


def awarded_to(state: TableState, seat_id: int) -> int:
    return sum(each.amount for each in state.rows(Award) if each.is_for(seat_id))


@remembered
def inheritance(state: TableState, seat_id: int) -> dict[str, int]:
    """A Player's next Lead's XP columns, from their earlier Leads, removed ones too.

    The first release summed awards in `xp_awarded`. A later Lead may lack it, so take the largest.
    """
    removed = CastMember._base_manager.filter(seat=seat_id, character__is_lead=True, archived=True)
    theirs = {*leads_of(state, seat_id), *removed.select_related("character")}
    earlier = [each.character for each in sorted(theirs, key=lambda each: each.pk)]
    fallen = [each for each in earlier if each.perished]
    return {
        "base_xp": fallen[-1].base_xp if fallen else state.campaign.starting_xp,
        "xp_awarded": max((each.xp_awarded for each in earlier if each.xp_awarded), default=0),
    }


def xp_in_store(state: TableState, seat_id: int) -> int:
    """What the Player's next Lead would start with, before its Species."""
    return max(0, sum(inheritance(state, seat_id).values()) + awarded_to(state, seat_id))

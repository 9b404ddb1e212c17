"""Whose Lead a new one is, what it is called meanwhile, and its entrance."""

from campaigns.log.lines import Line
from campaigns.models import CastMember, Seat
from campaigns.projection.cast import visible_member
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.scenes.casting import bring_on
from campaigns.state import TableState
from rules.models import Entry


def working_name(state: TableState, seat: Seat | None) -> str:
    """What a Lead is called until its Player says otherwise."""
    owner = f"{seat.name[:40]}'s" if seat else "A"
    return f"{owner} new {state.ruleset.lead}"


def is_unnamed(state: TableState, member: CastMember) -> bool:
    return member.character.name.endswith(f" new {state.ruleset.lead}")


def is_taken(state: TableState, ready_made: Entry) -> bool:
    return any(each.is_lead and each.character.name == ready_made.name for each in state.members)


def first_name(state: TableState, seat: Seat | None, ready_made: Entry | None) -> str:
    free = ready_made and not is_taken(state, ready_made)
    return ready_made.name[:60] if ready_made and free else working_name(state, seat)


def leads_of(state: TableState, seat_id: int) -> list[CastMember]:
    return [each for each in state.members if each.is_lead and each.seat_id == seat_id]


def living_leads(state: TableState, seat_id: int) -> list[CastMember]:
    """In play or in the builder."""
    return [each for each in leads_of(state, seat_id) if not each.character.perished]


def players_without_a_lead(state: TableState) -> list[Seat]:
    return [seat for seat in state.seats if not (seat.is_director or living_leads(state, seat.pk))]


def fallen_lead(state: TableState, seat_id: int) -> CastMember | None:
    """The Lead whose place the seat's next one takes: its latest, if none is left alive."""
    leads = leads_of(state, seat_id)
    return leads[-1] if leads and not living_leads(state, seat_id) else None


def seat_for(play: Play, chosen: Seat | None) -> Seat | None:
    """A Director builds for anyone; a Player builds one Lead, their own."""
    if play.seat.is_director:
        return chosen
    ruleset = play.state.ruleset
    reason = f"You already have a {ruleset.lead}. The {ruleset.director} can give you another."
    play.rule(not living_leads(play.state, play.seat.pk), reason)
    return play.seat


def under_construction(state: TableState, viewer: Viewer, member_id: int) -> CastMember | None:
    member = visible_member(state, viewer, member_id)
    return member if member and member.character.building and viewer.acts_for(member) else None


def take_the_stage(play: Play, member: CastMember) -> None:
    state = play.state
    play.update(member.character, building=False)
    if len(state.scenes) == 1 and not state.scene_of(member):
        bring_on(play, state.scenes[0], [member])
    caption, seat = state.ruleset.caption(state, member), state.seat(member.seat_id)
    details = (f"{caption}." if caption else "", f"Played by {seat.name}." if seat else "")
    what = f"joins the {state.ruleset.party}"
    play.log(Line(member.shown_name, what, details=tuple(filter(None, details))), about=[member])

"""Whose Lead a new one is, what it is called meanwhile, and its entrance."""

from campaigns.engine.leads import living_leads
from campaigns.engine.lines import Line
from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.registry import Hook
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Seat
from rules.models import Entry

when_lead_is_ready: Hook[[Play, CastMember], None] = Hook()


def working_name(state: TableState, seat: Seat | None) -> str:
    """What a Lead is called until its Player says otherwise."""
    owner = f"{seat.name[:40]}'s" if seat else "A"
    return f"{owner} new {state.ruleset.lead}"


def is_unnamed(state: TableState, member: CastMember) -> bool:
    """Any Player's working name counts, since a seat may be renamed or the Lead handed on."""
    name = member.character.name
    return name == working_name(state, None) or name.endswith(f"'s new {state.ruleset.lead}")


def is_taken(state: TableState, ready_made: Entry) -> bool:
    return any(each.character.name == ready_made.name for each in state.all_leads)


def first_name(state: TableState, seat: Seat | None, ready_made: Entry | None) -> str:
    free = ready_made and not is_taken(state, ready_made)
    return ready_made.name[:60] if ready_made and free else working_name(state, seat)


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
    when_lead_is_ready.run(play.campaign, play, member)
    caption, seat = state.ruleset.caption(state, member), state.seat(member.seat_id)
    details = (f"{caption}." if caption else "", f"Played by {seat.name}." if seat else "")
    what = f"joins the {state.ruleset.party}"
    play.log(Line(member.shown_name, what, details=tuple(filter(None, details))), about=[member])

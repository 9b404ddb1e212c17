"""Those who are down cannot act."""

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.play import Play
from campaigns.engine.state import TableState
from campaigns.models import CastMember


def why_down(state: TableState, *members: CastMember) -> str:
    """Empty if they are all up."""
    for member in members:
        if (sheet := state.ruleset.sheet(state, member)).down:
            return f"{member.shown_name} is {sheet.health.label} and cannot act."
    return ""


def must_be_up(play: Play, *members: CastMember) -> None:
    for member in members:
        reason = why_down(play.state, member)
        play.rule(not reason, reason, member)


def offered_to_act(state: TableState, viewer: Viewer, *members: CastMember) -> bool:
    """A Director is offered what those who are down cannot do, and may insist on it."""
    return viewer.is_director or not why_down(state, *members)


def offered_on_sheet(state: TableState, viewer: Viewer, member: CastMember) -> bool:
    """Whether their sheet has buttons to act with, for this viewer."""
    return member.in_play and viewer.acts_for(member) and offered_to_act(state, viewer, member)

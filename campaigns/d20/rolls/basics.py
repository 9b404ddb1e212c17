"""What every kind of roll shares."""

from campaigns.d20.state import sheet_of
from campaigns.models import CastMember
from campaigns.projection.viewer import Viewer
from campaigns.runner.play import Play
from campaigns.state import TableState
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Outcome

TONES = {Outcome.SUCCESS: "green", Outcome.SNAG: "gold", Outcome.MISHAP: "rose"}


def mark_of(attempt: Attempt) -> str:
    """A Twist on a Theatrical Challenge is no less of a moment."""
    return "theatrical" if attempt.challenge is Challenge.THEATRICAL else ""


def why_down(state: TableState, *members: CastMember) -> str:
    """Empty if they are all up."""
    for member in members:
        if (sheet := sheet_of(state, member)).down:
            return f"{member.shown_name} is {sheet.health} and cannot act."
    return ""


def must_be_up(play: Play, *members: CastMember) -> None:
    for member in members:
        reason = why_down(play.state, member)
        play.rule(not reason, reason)


def offered_to_act(state: TableState, viewer: Viewer, *members: CastMember) -> bool:
    """A Director is offered what those who are down cannot do, and may insist on it."""
    return viewer.is_director or not why_down(state, *members)

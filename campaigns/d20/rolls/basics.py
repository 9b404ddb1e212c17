"""What every kind of roll shares."""

from campaigns.d20.state import sheet_of
from campaigns.models import CastMember
from campaigns.runner.play import Play
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Outcome

TONES = {Outcome.SUCCESS: "green", Outcome.SNAG: "gold", Outcome.MISHAP: "rose"}


def mark_of(attempt: Attempt) -> str:
    """A Twist on a Theatrical Challenge is no less of a moment."""
    return "theatrical" if attempt.challenge is Challenge.THEATRICAL else ""


def must_be_up(play: Play, member: CastMember) -> None:
    sheet = sheet_of(play.state, member)
    play.rule(not sheet.down, f"{member.shown_name} is {sheet.health} and cannot act.")

"""What every kind of roll shares."""

from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Outcome

TONES = {Outcome.SUCCESS: "green", Outcome.SNAG: "gold", Outcome.MISHAP: "rose"}


def mark_of(attempt: Attempt) -> str:
    """A Twist on a Theatrical Challenge is no less of a moment."""
    return "theatrical" if attempt.challenge is Challenge.THEATRICAL else ""

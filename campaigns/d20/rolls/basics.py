"""What every kind of roll shares."""

from campaigns.engine.lines import Tone
from characters.in_play.d20.marks import Mark
from rules.resolvers.d20.talent import Attempt
from rules.resolvers.d20.terms import Challenge, Outcome

TONES = {
    Outcome.SUCCESS: Tone.SUCCESS,
    Outcome.SNAG: Tone.SUCCESS_AT_A_COST,
    Outcome.MISHAP: Tone.FAILURE,
}


def mark_of(attempt: Attempt) -> str:
    """A Theatrical Challenge is marked in the history, even if a Twist made it easier."""
    return Mark.THEATRICAL if attempt.challenge is Challenge.THEATRICAL else ""

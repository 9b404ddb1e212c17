"""Lines about a Character that not everyone may read in full."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.engine.lines import Line
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember


def explained(line: Line, member: CastMember, reasons: Iterable[str]) -> Line:
    """A closed NPC's reasons would give away its sheet, so only Directors get them."""
    if member.is_open and not member.hidden:
        return replace(line, details=(*reasons, *line.details))
    return replace(line, asides=(*reasons, *line.asides))


def confide(play: Play, member: CastMember, what: str) -> None:
    """Log a small step for the Lead's Player and the Directors alone."""
    if seat := play.state.seat(member.seat_id):
        play.let_in(seat)
    play.log(Line(member.shown_name, what, privacy="Private", minor=True), about=[member])

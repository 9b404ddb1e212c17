"""Lines that not everyone may read in full."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.engine.lines import Line, LineKind, Privacy
from campaigns.engine.runner.play import Play
from campaigns.models import CastMember

# The words by which a query finds the lines that may be renamings.
RENAMED = "is now known as"


def explained(line: Line, member: CastMember, reasons: Iterable[str]) -> Line:
    """A closed NPC's reasons would give away its sheet, so only Directors get them."""
    if member.is_open and not member.hidden:
        return replace(line, details=(*reasons, *line.details))
    return replace(line, asides=(*reasons, *line.asides))


def confide(play: Play, member: CastMember, what: str) -> None:
    """Log a small step for the Lead's Player and the Directors alone."""
    if seat := play.state.seat(member.seat_id):
        play.let_in(seat)
    line = Line(member.shown_name, what, privacy=Privacy.PRIVATE, minor=True, chore=True)
    play.log(line, about=[member])


def log_prep(play: Play, what: str) -> None:
    """Log a step of a Director's prep, for the Directors alone."""
    play.log(Line(play.seat.name, what, minor=True, chore=True), secret=True)


def tell_of_new_name(play: Play, member: CastMember, was: str, *, minor: bool = False) -> None:
    name = member.shown_name
    line = Line(
        was,
        f"{RENAMED} {name}",
        kind=LineKind.RENAME,
        names=(name,),
        minor=minor,
        chore=minor,
    )
    play.log(line, about=[member])

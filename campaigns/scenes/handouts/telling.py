"""A handout's lines in the story. Only those who have it may read its title."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import Q

from campaigns.engine.lines import Line, LineKind, Privacy, SharedMark, for_players
from campaigns.engine.projection.log import whole_telling
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.withdrawing import withdraw, withdraw_from
from campaigns.models import Handout
from rules.text import fold


def announce(play: Play, handout: Handout, *, to: Collection[int] | None = None) -> None:
    """To everyone, unless `to` gives the ids of seats."""
    title = handout.title
    line = Line("Handout:", title, kind=LineKind.HANDOUT, names=(title,), mark=SharedMark.HANDOUT)
    if to is None:
        play.log(line)
    else:
        tell_only(play, line, to)


def tell_only(play: Play, line: Line, seat_ids: Iterable[int]) -> None:
    seats = list(filter(None, map(play.state.seat, seat_ids)))
    for seat in seats:
        play.let_in(seat)
    who = f"Told to {', '.join(seat.name for seat in seats) or 'nobody'}."
    play.log(replace(line, privacy=Privacy.PRIVATE, asides=(*line.asides, who)))


def tell(play: Play, handout: Handout, verb: str, *, secret: bool = False) -> None:
    what = f"{verb} the handout {handout.title}"
    line = Line(
        play.seat.name, what, kind=LineKind.HANDOUT, names=(handout.title,), minor=True, chore=True
    )
    play.log(line, secret=secret or not handout.revealed)


def withdraw_title(play: Play, title: str) -> None:
    """Take the title out of the story of each Player who keeps no handout that has it."""
    namesakes = [each for each in play.state.rows(Handout) if each.title == title]
    if any(each.revealed for each in namesakes):
        return
    keeping = {pk for each in namesakes for pk in each.revealed_to}
    has_title = Q(text__contains=fold(title)) | Q(secret_text__contains=fold(title))
    tells_of_one = Q(command__endswith="_handout") | Q(command__in=("roll_table", "reveal"))
    for event in play.campaign.events.filter(has_title, tells_of_one):
        lines = [line for line in for_players(whole_telling(event)) if title in line.names]
        if not lines:
            continue
        readers = {seat.pk for seat in event.audience.all()} - set(lines[0].taken_from)
        if any(line.is_public for line in lines) or (readers and not readers & keeping):
            withdraw(play, event)
        elif readers - keeping:
            withdraw_from(play, event, readers - keeping)

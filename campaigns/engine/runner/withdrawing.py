"""Taking lines out of the Players' story, when what they told of is taken back."""

from dataclasses import replace

from campaigns.engine.index import index
from campaigns.engine.lines import LineKind, Privacy, for_players, tellings, to_facts
from campaigns.engine.projection.log import whole_telling
from campaigns.engine.runner.play import Play
from campaigns.models import Event


def withdraw(play: Play, event: Event, *, only: LineKind | None = None) -> None:
    """Leave the Event's lines, or those of one kind, to the Directors. Undo brings them back."""
    told = list(whole_telling(event))
    lines = [
        replace(line, privacy=Privacy.DIRECTORS) if only in (None, line.kind) else line
        for line in told
    ]
    if lines == told:
        return
    public, _ = tellings(lines)
    let_in = bool(for_players(lines)) and event.audience.exists()
    columns = index(public, lines, let_in=let_in, starred=event.starred)
    play.update(event, facts=to_facts(public) or None, secret_facts=to_facts(lines), **columns)
    play.amends.add(event.sequence)


def withdraw_from(play: Play, event: Event, seat_ids: set[int]) -> None:
    """Take the Event's secret lines from some of the seats that were let in on it."""
    lines = [
        line if line.is_public else replace(line, taken_from=(*line.taken_from, *sorted(seat_ids)))
        for line in whole_telling(event)
    ]
    play.update(event, secret_facts=to_facts(lines))
    play.amends.add(event.sequence)

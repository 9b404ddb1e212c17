"""Writing over a line of talk. Unlike an undo, it leaves no record of the old words."""

from campaigns.engine.index import index
from campaigns.engine.lines import Line, tellings, to_facts
from campaigns.engine.registry import Hook
from campaigns.engine.runner.play import Play
from campaigns.models import Event

# Called before an Event's line is written over, with its new line or None, to mend any copies.
when_reworded: Hook[[Play, Event, Line | None], None] = Hook()


def reword(play: Play, event: Event, line: Line | None) -> None:
    """Give the Event this line, or none. The command must be outside undo.

    A telling that loses its lines becomes an empty list and not null, so that the stream still
    knows whose screens to clear.
    """
    when_reworded.run(play.campaign, play, event, line)
    public, whole = tellings([line] if line else [])
    if whole and not play.seat.is_director:
        event.audience.add(play.seat)
    audience = {seat.pk for seat in event.audience.all()}
    starred = event.starred and line is not None
    play.update(
        event,
        facts=None if event.facts is None else to_facts(public),
        secret_facts=to_facts(whole) or (None if line or event.secret_facts is None else []),
        starred=starred,
        **index(
            public, whole, let_in=bool(audience), own=audience == {event.seat_id}, starred=starred
        ),
    )
    play.amends.add(event.sequence)
    # So that a campaign file which leaves a whisper out has no trace of its editing either.
    play.for_directors = event.for_directors

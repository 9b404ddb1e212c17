"""A thread's own lines in the story."""

from dataclasses import replace

from campaigns.engine.index import index
from campaigns.engine.lines import Line, LineKind, Privacy, tellings, to_facts
from campaigns.engine.projection.log import whole_telling
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.runner.play import Play
from campaigns.models import Thread, ThreadMoment
from campaigns.story.threads.moments import moved
from campaigns.story.threads.sides import between, sides_of


def tell(
    play: Play, thread: Thread, what: str, *, chore: bool = False, unseen: bool = False
) -> None:
    """Log a change for those who may read the thread, and count it among its moments.

    One that is `unseen` is for the Directors alone.
    """
    sides = sides_of(play.state, AUDIENCE, thread)
    gist = ": ".join(filter(None, (thread.get_kind_display(), between(*sides))))
    line = Line(
        play.seat.name,
        what,
        thread.text,
        details=(f"{gist}.", *filter(None, [thread.outcome])),
        kind=LineKind.THREAD,
        chore=chore,
    )
    if thread.secret and not unseen and (keeper := play.state.seat(thread.keeper_id)):
        play.let_in(keeper)
        line = replace(line, privacy=Privacy.PRIVATE)
    about = [play.state.member(side.member) for side in sides if side.member]
    play.log(line, about=dict.fromkeys(about), secret=thread.secret or unseen)
    moved(play, thread)


def withdraw_lines(play: Play, thread: Thread) -> None:
    """Leave its lines to the Directors. Whatever else was told in the same Events stays."""
    changes = ThreadMoment.objects.filter(thread=thread, added_by=None).values("sequence")
    for event in play.campaign.events.filter(sequence__in=changes, facts__isnull=False):
        told = list(whole_telling(event))
        whole = [replace(ln, privacy=Privacy.DIRECTORS) if _is_shared(ln) else ln for ln in told]
        if whole == told:
            continue
        public, _ = tellings(whole)
        columns = index(public, whole, let_in=event.audience.exists(), starred=event.starred)
        play.update(event, facts=to_facts(public) or None, secret_facts=to_facts(whole), **columns)
        play.amends.add(event.sequence)
    play.log(Line(play.seat.name, "takes a thread off the table", chore=True))


def _is_shared(line: Line) -> bool:
    return line.kind is LineKind.THREAD and line.is_public

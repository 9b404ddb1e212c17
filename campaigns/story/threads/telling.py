"""A thread's own lines in the story."""

from dataclasses import replace

from campaigns.engine.lines import Line, LineKind, Privacy
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.withdrawing import withdraw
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
        withdraw(play, event, only=LineKind.THREAD)
    play.log(Line(play.seat.name, "takes a thread off the table", chore=True))

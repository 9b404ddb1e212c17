"""Adding a line of the story to a thread, and taking it off again."""

from campaigns.engine.lines import Line, Privacy
from campaigns.engine.runner.fields import SequenceField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Forbidden, Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import Event, Thread, ThreadMoment
from campaigns.story.threads.access import ThreadField, open_threads
from campaigns.story.threads.moments import link, may_unlink, standing_moment
from campaigns.story.threads.words import shortened
from rules import limits

LONGEST_LABEL = 70


class MomentForm(CommandForm):
    sequence = SequenceField()
    thread = ThreadField()


class AddToThreadForm(MomentForm):
    heading = "Add to a thread"
    submits_label = "Which thread did this move?"

    def draw(self) -> None:
        self.submits = tuple(
            Submit(
                shortened(thread.text, LONGEST_LABEL),
                "thread",
                str(thread.pk),
                hint="Secret" if thread.secret else "",
                style="",
            )
            for thread in open_threads(self.state, self.viewer)
        )
        if not self.submits:
            self.submits_label = "No thread is open. Choose “Keep as a thread” to start one."


@command(AddToThreadForm)
def add_to_thread(play: Play, *, thread: Thread, sequence: int) -> None:
    event, _ = standing_moment(play.campaign.pk, play.viewer, sequence)
    moments = ThreadMoment.objects.filter(thread=thread)
    if moments.filter(sequence=sequence).exists():
        raise Stale("That line is already on this thread.")
    if moments.filter(added_by=play.seat).count() >= limits.THREAD_LINES:
        raise Refusal(f"One seat can add at most {limits.THREAD_LINES} lines to a thread.")
    link(play, thread, sequence)
    _note(play, thread, event, "adds a line to a thread")


class TakeOffThreadForm(MomentForm):
    heading = "Take this line off its thread"
    submits = (Submit("Take it off"),)


@command(TakeOffThreadForm)
def take_off_thread(play: Play, *, thread: Thread, sequence: int) -> None:
    event, _ = standing_moment(play.campaign.pk, play.viewer, sequence)
    moment = ThreadMoment.objects.filter(thread=thread, sequence=sequence).first()
    if moment is None:
        raise Stale("That line is not on this thread.")
    if not may_unlink(play.viewer, thread, moment):
        raise Forbidden("You can take off only a line that you added, or one on your own thread.")
    play.archive(moment)
    _note(play, thread, event, "takes a line off a thread")


def _note(play: Play, thread: Thread, moment: Event, what: str) -> None:
    """For the Directors and whoever did it. It says nothing of a whisper that is kept from them."""
    if moment.for_directors:
        play.let_in(play.seat)
        privacy = Privacy.DIRECTORS if play.seat.is_director else Privacy.PRIVATE
        play.log(Line(play.seat.name, what, asides=(thread.text,), privacy=privacy, chore=True))

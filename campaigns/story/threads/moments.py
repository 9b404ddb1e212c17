"""The moments that moved a thread."""

from campaigns.engine.runner.play import Play
from campaigns.models import Thread, ThreadMoment


def moved(play: Play, thread: Thread) -> None:
    """Record this command's Event as a moment that moved the thread."""
    play.create(ThreadMoment(thread=thread, sequence=play.sequence))

"""Telling a Director what an action would skip."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import AgainstTheRules


@contextmanager
def cautioning(play: Play, cautions: Iterable[str]) -> Iterator[None]:
    """Insisting passes every objection at once, so these join whichever is raised within.

    They may name secrets, so a Player gets none, and the log does not say that there were any.
    """
    caution = " ".join(cautions) if play.seat.is_director else ""
    try:
        yield
    except AgainstTheRules as refusal:
        raise AgainstTheRules(f"{refusal} {caution}".strip()) from refusal
    if caution:
        play.warn(caution)

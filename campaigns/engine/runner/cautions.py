"""Telling a Director what an action would skip."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import AgainstTheRules


@contextmanager
def cautioning(play: Play, cautions: Iterable[str]) -> Iterator[None]:
    """Warn a Director with these cautions, added to any broken rule that the block raises.

    One overrule passes every objection, so they must all be shown together. Cautions may name
    secrets, so Players get none and the log does not mention them.
    """
    caution = " ".join(cautions) if play.seat.is_director else ""
    try:
        yield
    except AgainstTheRules as refusal:
        raise AgainstTheRules(f"{refusal} {caution}".strip()) from refusal
    if caution:
        play.warn(caution)

"""What each moment of a Battle sets off, as changes for the table to carry out."""

from collections.abc import Iterable

from rules.resolvers.effects import Fired, Situation, Source, When, fire
from rules.resolvers.effects.verbs.d12 import PreventAttack


def on_use(source: Source) -> tuple[Fired, ...]:
    """A Tactic's rows, or a named Attack's."""
    return fire([source], When.ON_USE, Situation(using=source.key))


def on_turn_start(sources: Iterable[Source]) -> tuple[Fired, ...]:
    return fire(sources, When.TURN_START, Situation())


def on_exploited(weakness: Source) -> tuple[Fired, ...]:
    """The penalty and any other rows, in which "me" is the NPC."""
    return fire([weakness], When.EXPLOITED, Situation())


def on_exploiting(sources: Iterable[Source]) -> tuple[Fired, ...]:
    """The rows of whoever exploited a Weakness."""
    return fire(sources, When.I_EXPLOIT, Situation())


def prevents(tactic: Source) -> bool:
    return any(isinstance(row.do, PreventAttack) for row in tactic.rows)

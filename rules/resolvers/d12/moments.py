"""What each moment of a Battle sets off, as changes for the table to carry out."""

from collections.abc import Iterable
from enum import Enum, auto

from rules.resolvers.effects import EffectRow, Fired, Situation, Source, When, fire
from rules.resolvers.effects.verbs import d12 as verbs


class Occasion(Enum):
    """What must happen to a character for a row of their condition to count."""

    TURN_START = auto()
    CHANCE = auto()
    ATTACK = auto()
    ATTACKED = auto()
    PRESENCE = auto()  # Their Attack, or a Task against them.


def occasion(row: EffectRow) -> Occasion:
    if row.when is When.TURN_START:
        return Occasion.TURN_START
    match row.do:
        case verbs.ChanceRolled() | verbs.Edge():
            return Occasion.CHANCE
        case verbs.HarmTaken():
            return Occasion.ATTACKED
        case verbs.Presence():
            return Occasion.PRESENCE
    return Occasion.ATTACK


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
    return any(isinstance(row.do, verbs.PreventAttack) for row in tactic.rows)

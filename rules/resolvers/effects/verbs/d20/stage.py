"""Verbs that act on the stage: attacks, movement, conditions and reminders."""

from typing import Annotated

from rules.resolvers.effects.fields import Field, FieldKind, choice, number
from rules.resolvers.effects.terms import To, When
from rules.resolvers.effects.verbs import common
from rules.resolvers.effects.verbs.base import verb
from rules.resolvers.effects.verbs.d20.base import (
    ANY_HOLDER,
    EVENTS,
    SETTLED,
    SPANS,
    TRIGGERED,
    D20Holder,
    D20Verb,
)
from rules.resolvers.effects.words import Words
from rules.resolvers.terms import Term
from rules.resolvers.wording import counted


@verb("free_attack", "Make a free attack")
class FreeAttack(D20Verb):
    """A Basic Attack that costs no Action. Its target must be within the weapon's range."""

    extra: Annotated[int, Field(FieldKind.NUMBER, "Extra Damage", most=20, required=False)] = 0
    holders = frozenset({D20Holder.ACTION, D20Holder.CUE, D20Holder.TRAIT, D20Holder.ITEM})
    triggers = frozenset(
        {When.ON_USE, When.SAYS_SO, When.MISSED, When.DAMAGED}
        | {When.ALLY_MISSED, When.ALLY_DAMAGED, When.ALLY_DROPPED}
    )
    targets = frozenset({To.TARGETS, To.ATTACKER})
    helps = -1

    def phrase(self, words: Words) -> str:
        extra = f", for {self.extra} more Damage" if self.extra else ""
        return f"I make a free Basic Attack against {words.whom}{extra}"


class Way(Term):
    APPROACH = "approach", "I move toward them"
    RETREAT = "retreat", "I move away from them"
    PULL = "pull", "They move toward me"
    PUSH = "push", "They move away from me"

    @property
    def moves_me(self) -> bool:
        return self in (Way.APPROACH, Way.RETREAT)


@verb("move", "Move")
class Move(D20Verb):
    """Change the Distance between the holder and the row's target, for no Action."""

    way: Annotated[Way, choice("Who moves", Way)]
    amount: Annotated[int, number("Steps of Distance", 1, 3)]
    triggers = SETTLED - {When.DROPPED}
    targets = frozenset({To.TARGETS, To.ATTACKER, To.ALLY})
    helps = 0

    def phrase(self, words: Words) -> str:
        direction = "toward" if self.way in (Way.APPROACH, Way.PULL) else "away from"
        path = f"{counted(self.amount, 'step')} {direction}"
        if self.way.moves_me:
            return f"I move {path} {words.whom}"
        return f"{words.does('move')} {path} me"


@verb("apply_condition", "Apply a condition")
class ApplyCondition(common.ApplyCondition, D20Verb):
    holders = ANY_HOLDER - {D20Holder.TWEAK}  # A condition may change Damage dealt.
    durations = SPANS


@verb("remove_condition", "Remove a condition")
class RemoveCondition(common.RemoveCondition, D20Verb):
    holders = ApplyCondition.holders


@verb("offer_cue", "Only offer this Cue")
class OfferCue(D20Verb):
    """A trigger for a Cue whose work is all in its roll or its text. It changes nothing."""

    holders = frozenset({D20Holder.CUE})
    triggers = EVENTS
    targets = frozenset({To.SELF})

    def phrase(self, words: Words) -> str:
        return "I may use this Cue"


@verb("remind", "Remind the Director")
class Remind(common.Remind, D20Verb):
    triggers = TRIGGERED

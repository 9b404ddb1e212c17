"""What holds effects in Proscenium, and where its verbs fit unless they say otherwise."""

from typing import ClassVar

from rules.resolvers.effects.terms import (
    AREAS,
    MID_ATTACK,
    ON_ALLY,
    ON_ME,
    PASSIVE,
    RECOVERY,
    USES,
    Lasts,
    To,
    When,
)
from rules.resolvers.effects.verbs.base import Holder, ModifierVerb, Verb

# What fires unasked. Guarding an ally needs a range, so that is left to Cues.
_AUTOMATIC = (
    ON_ME
    | RECOVERY
    | {When.AFTER_ROLL, When.I_HIT, When.DROPPED, When.ALLY_DROPPED, When.TURN_START}
)
_ON_ITEMS = _AUTOMATIC | {When.WIELDED, When.CARRIED}
_ON_CUE = ON_ME | ON_ALLY | {When.ALLY_DROPPED, When.SAYS_SO}

EVENTS = _AUTOMATIC | _ON_CUE
TRIGGERED = USES | EVENTS
SETTLED = TRIGGERED - MID_ATTACK
PEOPLE = frozenset({To.SELF, To.TARGETS, To.ATTACKER, To.ALLY, *AREAS, To.COMPANIONS})
SPANS = (Lasts.NEXT_TURN, Lasts.FIGHT, Lasts.SCENE, Lasts.REST, Lasts.RESPITE, Lasts.REMOVED)


class D20Holder(Holder):
    ACTION = "action", "an Action", USES
    CUE = "cue", "a Cue", _ON_CUE | (USES - {When.ON_USE})
    TRAIT = "trait", "a Trait", _AUTOMATIC | {When.ALWAYS}
    ITEM = "item", "an item", _ON_ITEMS | USES
    SPECIES = "species", "a Species", _AUTOMATIC | {When.ALWAYS}
    CONDITION = "condition", "a condition", (When.ALWAYS,)
    BAGGAGE = "baggage", "Baggage", _AUTOMATIC | {When.ALWAYS}
    TWEAK = "tweak", "a Tweak or Temper", _ON_ITEMS | {When.ON_USE}

    @property
    def is_a_burden(self) -> bool:
        return self in (D20Holder.BAGGAGE, D20Holder.TWEAK)


ANY_HOLDER: frozenset[Holder] = frozenset(D20Holder)


class D20Verb(Verb):
    holders = ANY_HOLDER
    triggers = SETTLED
    targets = PEOPLE


class D20Modifier(ModifierVerb, D20Verb):
    triggers = PASSIVE | SETTLED
    durations: ClassVar[tuple[Lasts, ...]] = SPANS

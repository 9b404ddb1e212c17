"""Verbs that wear out and mend Equipment."""

from rules.resolvers.effects.terms import RECOVERY, USES, To, When
from rules.resolvers.effects.verbs.base import Holder, verb
from rules.resolvers.effects.verbs.d20.base import (
    EVENTS,
    TRIGGERED,
    D20Holder,
    D20Verb,
)
from rules.resolvers.effects.words import Words


@verb("spend_item", "Spend one of this item's uses")
class SpendItem(D20Verb):
    """Using an item spends a use already, so this is for what happens to it otherwise."""

    holders = frozenset({D20Holder.ITEM})
    triggers = EVENTS
    targets = frozenset({To.THIS_ITEM})

    def phrase(self, words: Words) -> str:
        return "this item spends a use"


@verb("break_item", "Break this item")
class BreakItem(D20Verb):
    holders = frozenset({D20Holder.ITEM, D20Holder.TWEAK})
    triggers = TRIGGERED
    targets = frozenset({To.THIS_ITEM})

    def phrase(self, words: Words) -> str:
        return "this item breaks"


@verb("repair_item", "Repair Equipment")
class RepairItem(D20Verb):
    """Mends this item, or every broken item that a Character carries."""

    triggers = RECOVERY | (USES - {When.ON_MISHAP})
    targets = frozenset({To.SELF, To.TARGETS, To.COMPANIONS})

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        if holder in BreakItem.holders and when in RECOVERY:
            return cls.targets | {To.THIS_ITEM}
        return super().targets_for(holder, when)

    def phrase(self, words: Words) -> str:
        if words.to is To.THIS_ITEM:
            return "this item is repaired"
        return f"{words.does('have', 'has')} all broken Equipment repaired"

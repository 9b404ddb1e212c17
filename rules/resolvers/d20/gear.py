"""The book's terms for Damage, Distance and Equipment."""

from rules.resolvers.d20.terms import RankedWord, Word


class DamageType(Word):
    PHYSICAL = "physical"
    ARCANE = "arcane"


class Reach(Word):
    MELEE = "melee"
    RANGED = "ranged"


class Distance(RankedWord):
    MELEE = 1
    NEARBY = 2
    IN_RANGE = 3
    DISTANT = 4

    @property
    def reach(self) -> Reach:
        """The Reach of an attack with this range. A bow is ranged even at arm's length."""
        return Reach.MELEE if self is Distance.MELEE else Reach.RANGED


class Rarity(RankedWord):
    COMMON = 1
    UNCOMMON = 2
    RARE = 3
    LEGENDARY = 4

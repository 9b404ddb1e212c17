"""How much of each thing a Character can have."""

from collections.abc import Mapping

from rules.resolvers.d20.terms import Word


class Capacity(Word):
    HP = "hp"
    SP = "sp"
    EP = "ep"
    XP = "xp"
    SLOTS = "slots"
    HANDS = "hands"

    @property
    def label(self) -> str:
        return {"slots": "Inventory slots", "hands": "Hands"}.get(self, self.name)

    @property
    def floor(self) -> int:
        """At 0 HP no healing could lift a Character out of being Dropped."""
        return 1 if self is Capacity.HP else 0


STARTING: Mapping[Capacity, int] = {
    Capacity.HP: 10,
    Capacity.SP: 5,
    Capacity.EP: 2,
    Capacity.XP: 12,
    Capacity.SLOTS: 10,
    Capacity.HANDS: 2,
}
STARTING_ITEMS = 3

"""Chance: what a character has to spend on Tactics this round."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.resolvers.d12.figures import shifted
from rules.resolvers.dice import check_faces
from rules.resolvers.effects import EffectRow, Figure, Source, When
from rules.resolvers.effects.sources import passives
from rules.resolvers.effects.verbs.d12 import Advantage, ChanceRolled, D12Holder, Disadvantage
from rules.resolvers.wording import listed

SIDES = 6

# For a GM to grant, whichever Packs are in play.
ADVANTAGE = Source(
    "advantage", "Advantage", (EffectRow(When.ALWAYS, Advantage()),), D12Holder.CONDITION
)
DISADVANTAGE = Source(
    "disadvantage", "Disadvantage", (EffectRow(When.ALWAYS, Disadvantage()),), D12Holder.CONDITION
)


@dataclass(frozen=True)
class ChanceRoll:
    """2d6; 3d6 with advantage and 1d6 at a disadvantage, which cancel and do not stack."""

    sources: Collection[Source]

    @property
    def dice(self) -> int:
        more = 1 if self._having(Advantage) else 0
        fewer = 1 if self._having(Disadvantage) else 0
        return 2 + more - fewer

    @property
    def used_up(self) -> frozenset[str]:
        """The keys of the conditions that this roll ends: advantage, even if it was cancelled."""
        return frozenset(source.key for source in self._having(Advantage))

    @property
    def reasons(self) -> tuple[str, ...]:
        up, down = self._having(Advantage), self._having(Disadvantage)
        if not (up or down):
            return ()
        names = listed(dict.fromkeys(source.name for source in (*up, *down)))
        return (f"{names}{' cancel' if up and down else ''}: {self.dice}d6.",)

    def roll(self, faces: Sequence[int]) -> Figure[int]:
        check_faces(faces, count=self.dice, sides=SIDES)
        return shifted(Figure(sum(faces), self.reasons), self.sources, ChanceRolled, " Chance")

    def odds(self, cost: int) -> Fraction:
        """The odds of rolling enough Chance for a Tactic of this cost."""
        throws = list(product(range(1, SIDES + 1), repeat=self.dice))
        return Fraction(sum(self.roll(faces).value >= cost for faces in throws), len(throws))

    def _having(self, edge: type[Advantage | Disadvantage]) -> list[Source]:
        return [source for source, _ in passives(self.sources, edge)]

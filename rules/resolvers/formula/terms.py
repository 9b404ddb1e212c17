"""A formula that has been read: what it can come to, and rolling it."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product, starmap

from rules import limits
from rules.resolvers.dice import DiceError
from rules.typed_json import Number

# Given a die's sides, gives the face that it shows.
Face = Callable[[int], int]

# A d66 is two d6, read as tens and units.
D66 = 66
_D66_FACES = frozenset(10 * tens + units for tens, units in product(range(1, 7), repeat=2))
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
}
# Listing a formula's totals is given up past this much work in one step.
_MOST_PAIRS = 10_000

# None if they are too many to list.
Totals = frozenset[int] | None


class FormulaError(DiceError):
    """Text that cannot be rolled. The message is for the person who typed it."""


@dataclass(frozen=True)
class Hand:
    """How one group of dice fell, such as the `4d6kh3` in a longer formula."""

    term: str
    sides: Number
    faces: tuple[Number, ...]
    # Places in `faces`. A die that exploded is followed by the die that it added.
    dropped: tuple[Number, ...] = ()
    exploded: tuple[Number, ...] = ()

    @property
    def dice(self) -> list[tuple[int, str]]:
        """Each face, with "exploded", "dropped", both or neither."""
        fates = {"exploded": set(self.exploded), "dropped": set(self.dropped)}
        return [
            (face, " ".join(fate for fate, places in fates.items() if at in places))
            for at, face in enumerate(self.faces)
        ]


@dataclass
class _Rolling:
    face: Face
    hands: list[Hand] = field(default_factory=list)
    explosions: int = 0

    def die(self, sides: int) -> int:
        return 10 * self.face(6) + self.face(6) if sides == D66 else self.face(sides)


@dataclass(frozen=True)
class Constant:
    value: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def totals(self) -> Totals:
        return frozenset({self.value})

    def roll(self, rolling: _Rolling) -> int:
        return self.value


@dataclass(frozen=True)
class Dice:
    term: str
    count: int
    sides: int
    explodes: bool = False
    # "kh", "kl", "dh", "dl" or blank, and how many dice it keeps or drops.
    choice: str = ""
    chosen: int = 0

    def _kept_of(self, thrown: int) -> int:
        return self.chosen if self.choice.startswith("k") else thrown - self.chosen

    @property
    def bounds(self) -> tuple[int, int]:
        most = self.count + (limits.EXPLOSIONS if self.explodes else 0)
        lowest_face = min(_D66_FACES) if self.sides == D66 else 1
        return self._kept_of(self.count) * lowest_face, self._kept_of(most) * self.sides

    def totals(self) -> Totals:
        lowest, highest = self.bounds
        if self.explodes or highest - lowest > _MOST_PAIRS:
            return None
        if self.sides != D66:
            return frozenset(range(lowest, highest + 1))
        totals: Totals = frozenset({0})
        for _ in range(self._kept_of(self.count)):
            totals = _combined(totals, "+", _D66_FACES)
        return totals

    def roll(self, rolling: _Rolling) -> int:
        faces: list[int] = []
        exploded: list[int] = []
        while len(faces) < self.count + len(exploded):
            faces.append(rolling.die(self.sides))
            if self.explodes and faces[-1] == self.sides and rolling.explosions < limits.EXPLOSIONS:
                rolling.explosions += 1
                exploded.append(len(faces) - 1)
        best_first = sorted(
            range(len(faces)), key=faces.__getitem__, reverse=self.choice in ("kh", "dl")
        )
        dropped = sorted(best_first[self._kept_of(len(faces)) :])
        rolling.hands.append(
            Hand(self.term, self.sides, tuple(faces), tuple(dropped), tuple(exploded))
        )
        return sum(faces) - sum(faces[at] for at in dropped)


@dataclass(frozen=True)
class Chain:
    """Terms that are worked out from left to right: a sum or a product."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]
    bounds: tuple[int, int]

    def totals(self) -> Totals:
        totals = self.first.totals()
        for sign, term in self.rest:
            totals = totals and _combined(totals, sign, term.totals())
        return totals

    def roll(self, rolling: _Rolling) -> int:
        total = self.first.roll(rolling)
        for sign, term in self.rest:
            total = _OPERATIONS[sign](total, term.roll(rolling))
        return total


Term = Constant | Dice | Chain


def chained(first: Term, rest: list[tuple[str, Term]]) -> Term:
    bounds = first.bounds
    for sign, term in rest:
        corners = [_OPERATIONS[sign](*pair) for pair in product(bounds, term.bounds)]
        bounds = min(corners), max(corners)
        if max(map(abs, bounds)) > limits.FORMULA_TOTAL:
            raise FormulaError(f"That could come to more than {limits.FORMULA_TOTAL:,}.")
    return Chain(first, tuple(rest), bounds) if rest else first


def _combined(left: Totals, sign: str, right: Totals) -> Totals:
    if left is None or right is None or len(left) * len(right) > _MOST_PAIRS:
        return None
    return frozenset(starmap(_OPERATIONS[sign], product(left, right)))


@dataclass(frozen=True)
class Rolled:
    total: int
    hands: tuple[Hand, ...]
    formula: str
    label: str


@dataclass(frozen=True)
class Formula:
    # Without the label, spaces or capitals: `2d6+1`.
    text: str
    label: str
    term: Term
    dice: tuple[Dice, ...]

    @property
    def lowest(self) -> int:
        return self.term.bounds[0]

    @property
    def highest(self) -> int:
        return self.term.bounds[1]

    def totals(self) -> Totals:
        """Every total that can come up, or None if dice explode or there are thousands."""
        return self.term.totals()

    def roll(self, face: Face) -> Rolled:
        rolling = _Rolling(face)
        total = self.term.roll(rolling)
        return Rolled(total, tuple(rolling.hands), self.text, self.label)

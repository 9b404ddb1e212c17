"""Tasks: one d12 against a target, and what a helping Skill or Tactic changes in each phase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Annotated

from rules.resolvers.d12.terms import Difficulty, Phase
from rules.resolvers.dice import check_faces
from rules.typed_json import UNLESS_BLANK, Number

SIDES = 12
CALM_TARGET = 6


@dataclass(frozen=True)
class TaskResult:
    target: int
    dice: tuple[int, ...]
    result: int | None  # None where nothing was rolled.
    succeeded: bool
    reasons: tuple[str, ...] = ()


def task(target: int, dice: Sequence[int], add: bool = False) -> TaskResult:
    """One d12 against the target, or two with help: the higher, or by house rule their sum."""
    check_faces(dice, count=2 if len(dice) > 1 else 1, sides=SIDES)
    result = sum(dice) if add else max(dice)
    return TaskResult(target, tuple(dice), result, result >= target)


def odds(target: int, helped: bool = False, add: bool = False) -> Fraction:
    throws = list(product(range(1, SIDES + 1), repeat=2 if helped else 1))
    return Fraction(sum(task(target, dice, add).succeeded for dice in throws), len(throws))


@dataclass(frozen=True)
class Task:
    """A Task before its dice. A card freezes it."""

    phase: Phase
    target: Number = CALM_TARGET
    # The name of the helping Skill or Tactic. Several do not stack.
    help: Annotated[str, UNLESS_BLANK] = ""
    # The name of the character whose Presence is the target.
    against: Annotated[str, UNLESS_BLANK] = ""
    add: bool = False  # The house rule: 2d12 are added, not the higher kept.

    def __post_init__(self) -> None:
        object.__setattr__(self, "phase", Phase(self.phase))
        if self.phase is Phase.CALM and self.target != CALM_TARGET:
            raise ValueError(f"In Calm the target is always {CALM_TARGET}.")
        if self.against and self.phase is not Phase.BATTLE:
            raise ValueError("Presence is a target only in Battle.")
        if not self.against and self.target not in tuple(Difficulty):
            raise ValueError(f"A target is 3, 6, 9 or 12, not {self.target}.")

    @property
    def dice(self) -> int:
        """Help spares the roll in Calm, adds a die in Tension, and does nothing in Battle."""
        if self.help and self.phase is not Phase.BATTLE:
            return 0 if self.phase is Phase.CALM else 2
        return 1

    @property
    def odds(self) -> Fraction:
        return odds(self.target, self.dice == 2, self.add) if self.dice else Fraction(1)

    @property
    def reasons(self) -> tuple[str, ...]:
        if not self.dice:
            return (f"{self.help} helps: in Calm there is no roll.",)
        if self.against:
            why = f"the Presence of {self.against}"
        else:
            why = "Calm" if self.phase is Phase.CALM else Difficulty(self.target).label.lower()
        reasons = [f"Target {self.target}: {why}."]
        if self.dice == 2:
            reading = "added together" if self.add else "keeping the higher"
            reasons.append(f"{self.help} helps: 2d12, {reading}.")
        elif self.help:
            reasons.append(f"{self.help} adds no die in Battle.")
        return tuple(reasons)

    def roll(self, faces: Sequence[int]) -> TaskResult:
        check_faces(faces, count=self.dice, sides=SIDES)
        if not self.dice:
            return TaskResult(self.target, (), None, True, self.reasons)
        return replace(task(self.target, faces, self.add), reasons=self.reasons)

"""The book's terms for rolls."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

SIDES = 20


class Word(StrEnum):
    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


class RankedWord(IntEnum):
    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


class Talent(Word):
    MUSCLE = "muscle"
    FOCUS = "focus"
    KNOWLEDGE = "knowledge"
    CHARM = "charm"
    CUNNING = "cunning"
    SPARK = "spark"


class Prowess(RankedWord):
    """Each value is also its number of dice."""

    NOVICE = 1
    ADEPT = 2
    MASTER = 3


class Challenge(RankedWord):
    """On the same scale as Prowess, so the two compare."""

    NOVICE = 1
    ADEPT = 2
    MASTER = 3
    THEATRICAL = 4

    @property
    def minimum(self) -> int:
        return (5, 11, 16, 20)[self - 1]

    def shifted(self, steps: int) -> "Challenge":
        return Challenge(clamp(self + steps, Challenge.NOVICE, Challenge.THEATRICAL))


class Outcome(Word):
    SUCCESS = "success"
    SNAG = "snag"
    MISHAP = "mishap"

    @property
    def succeeded(self) -> bool:
        return self is not Outcome.MISHAP


@dataclass(frozen=True)
class HouseRules:
    drops_raise_minimum: bool = False
    new_baggage_counts: bool = True


@dataclass(frozen=True)
class Result:
    dice: tuple[int, ...]
    minimum: int
    outcome: Outcome
    complications: int = 0
    reasons: tuple[str, ...] = ()

    @property
    def kept(self) -> int:
        return max(self.dice)


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(highest, value))

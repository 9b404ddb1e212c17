"""A Talent against a Challenge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.resolvers.d20.modifiers import Dial, Modifier, modified_prowess, pool_size, total
from rules.resolvers.d20.terms import SIDES, Challenge, Outcome, Prowess, Result
from rules.resolvers.dice import check_faces


@dataclass(frozen=True)
class Attempt:
    """Everything about a roll but its dice.

    The order is: modifiers, the Prowess check, the Twist, the dice, rank drops. So Prowess is
    judged against the Challenge before the Twist, and a Twist can bring a second Complication.
    """

    base_prowess: Prowess
    base_challenge: Challenge
    twist: bool = False
    modifiers: tuple[Modifier, ...] = ()
    drops_raise_minimum: bool = False

    @property
    def prowess(self) -> Prowess:
        return modified_prowess(self.base_prowess, self.modifiers)

    @property
    def challenge(self) -> Challenge:
        return self.base_challenge.shifted(total(self.modifiers, Dial.CHALLENGE))

    @property
    def pool(self) -> int:
        return pool_size(self.base_prowess, self.modifiers)

    @property
    def can_twist(self) -> bool:
        """Novice is the lowest Challenge, so no Twist exists there."""
        return self.challenge > Challenge.NOVICE

    @property
    def minimum(self) -> int:
        raised = total(self.modifiers, Dial.RANK_DROPS) if self.drops_raise_minimum else 0
        lowered = 1 if self._twisted else 0
        return self.challenge.shifted(raised - lowered).minimum

    @property
    def odds(self) -> Fraction:
        """The chance of a Success or a Snag."""
        if self._outcome_drops >= 2:
            return Fraction(0)
        return 1 - Fraction(self.minimum - 1, SIDES) ** self.pool

    def complications(self, *, met: bool) -> int:
        """One drop makes dice that met the number a Snag; two make a Mishap and add nothing."""
        from_drop = met and self._outcome_drops == 1
        causes = [self._outmatched, self._twisted, from_drop]
        return max(0, causes.count(True) + total(self.modifiers, Dial.COMPLICATIONS))

    def resolve(self, dice: Sequence[int]) -> Result:
        check_faces(dice, count=self.pool, sides=SIDES)
        met = max(dice) >= self.minimum
        complications = self.complications(met=met)
        if not met or self._outcome_drops >= 2:
            outcome = Outcome.MISHAP
        else:
            outcome = Outcome.SNAG if complications else Outcome.SUCCESS
        return Result(tuple(dice), self.minimum, outcome, complications, tuple(self.reasons()))

    def reasons(self) -> Iterator[str]:
        yield from (modifier.reason for modifier in self.modifiers)
        if self.drops_raise_minimum and total(self.modifiers, Dial.RANK_DROPS):
            yield "House rule: each rank dropped raises the minimum roll a step."
        if self._outmatched:
            prowess, challenge = self.prowess.label, self.challenge.label
            yield f"{prowess} Prowess is below the {challenge} Challenge: 1 Complication."
        if self._twisted:
            lowered = self.challenge.shifted(-1).label
            yield f"Twist: {self.challenge.label} becomes {lowered}, for 1 Complication."

    @property
    def _outmatched(self) -> bool:
        return self.prowess < self.challenge

    @property
    def _twisted(self) -> bool:
        return self.twist and self.can_twist

    @property
    def _outcome_drops(self) -> int:
        return 0 if self.drops_raise_minimum else total(self.modifiers, Dial.RANK_DROPS)


def roll(
    prowess: Prowess,
    challenge: Challenge,
    dice: Sequence[int],
    twist: bool = False,
    rank_drops: int = 0,
) -> Result:
    """Judge one to five d20. The pool may differ from Prowess, as effects add and remove dice."""
    return _attempt(prowess, challenge, twist, rank_drops, len(dice) - prowess).resolve(dice)


def odds(
    prowess: Prowess, challenge: Challenge, twist: bool = False, rank_drops: int = 0
) -> Fraction:
    """The exact chance of a Success or a Snag."""
    return _attempt(prowess, challenge, twist, rank_drops, 0).odds


def _attempt(
    prowess: Prowess, challenge: Challenge, twist: bool, rank_drops: int, extra_dice: int
) -> Attempt:
    if rank_drops < 0:
        raise ValueError("rank_drops cannot be negative.")
    amounts = {Dial.RANK_DROPS: rank_drops, Dial.DICE: extra_dice}
    modifiers = tuple(Modifier("Effects", dial, by) for dial, by in amounts.items() if by)
    return Attempt(Prowess(prowess), Challenge(challenge), twist, modifiers)

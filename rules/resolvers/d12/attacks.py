"""The closing Attack, which does not roll, and the Harm that it does."""

from collections.abc import Collection, Iterable, Sequence

from rules.resolvers.d12.figures import shifted
from rules.resolvers.effects import Figure, Source
from rules.resolvers.effects.verbs.d12 import AttackBonus, HarmDealt, HarmTaken


def attack_total(presence: int, sources: Iterable[Source]) -> Figure[int]:
    return shifted(Figure(presence, (f"Presence: {presence}.",)), sources, AttackBonus, " Attack")


def split_attack(total: int, enemies: int) -> list[int]:
    """Whole shares that differ by at most 1, largest first."""
    if total < 0 or enemies < 0:
        raise ValueError("An Attack's total and its number of enemies cannot be negative.")
    if not enemies:
        return []
    share, remainder = divmod(total, enemies)
    return [share + 1] * remainder + [share] * (enemies - remainder)


def is_even_split(total: int, shares: Sequence[int]) -> bool:
    """Whether the attacker has done no more than place the remainder."""
    return sorted(shares, reverse=True) == split_attack(total, len(shares))


def attack_harm(
    share: int, attacker: Collection[Source], defender: Collection[Source]
) -> Figure[int]:
    """The Harm from one enemy's share. A share of 0 does none, whatever the modifiers."""
    if not share:
        return Figure(0)
    dealt = shifted(Figure(share), attacker, HarmDealt, " Harm")
    return shifted(dealt, defender, HarmTaken, " Harm") if dealt.value else dealt


def harmed(harm: int, amount: int, limit: int | None) -> int:
    """Harm stops at the limit, so any healing brings a character back. Negative amounts heal."""
    if limit is None:
        return max(0, harm + amount)
    return max(0, min(min(harm, limit) + amount, limit))


def is_out(harm: int, limit: int | None) -> bool:
    """With no limit the numbers are only reported."""
    return limit is not None and harm >= limit

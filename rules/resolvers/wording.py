"""Small pieces of English that reasons and log lines share."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def percent(chance: Fraction) -> str:
    """Exact to six places, which covers any four d20; beyond that, rounded and marked so."""
    exact = Decimal(chance.numerator * 100) / Decimal(chance.denominator)
    if exact == round(exact, 6):
        return f"{exact.normalize():f}%"
    return f"≈{min(round(exact, 1), Decimal('99.9'))}%"

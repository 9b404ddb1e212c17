"""Small pieces of English that reasons and log lines share."""

from collections.abc import Iterable
from fractions import Fraction


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def crowd(names: Iterable[str]) -> str:
    """A few are listed, and more are counted."""
    first, *others = names
    return f"{first} and {len(others)} others" if len(others) > 3 else listed([first, *others])


def percent(chance: Fraction) -> str:
    """To one decimal place. Only what is impossible reads 0%, and only what is certain 100%."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"

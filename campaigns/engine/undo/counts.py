"""How a later change to a column is made again, when the column holds something else by then.

Each is given the value that it holds now, and the `before` and `after` of the change.
"""

from typing import Any


class BuiltOn(Exception):
    """A later action cannot stand without the one that is being taken back."""


def used(now: int, before: int, after: int) -> int:
    """Damage, or SP spent: it counts up, and no healing takes it below nothing."""
    if after == 0 and now > before:
        raise BuiltOn  # The healing may have had more to give, and nothing says how much.
    return max(0, now + after - before)


def owned(now: int, before: int, after: int) -> int:
    """Scales: nobody can have spent what they never had."""
    if now + after < before:
        raise BuiltOn
    return now + after - before


def listed(now: list[str], before: list[str], after: list[str]) -> list[str]:
    """A list in which each thing is just once."""
    kept = [each for each in now if each in after or each not in before]
    return kept + [each for each in after if each not in before and each not in kept]


def latest(now: Any, before: Any, after: Any) -> Any:
    """Bookkeeping, where the last word stands."""
    return after

"""Ways to replay a later change to a column, once an earlier change to it has been taken back.

Each is given the column's value without the earlier change, and the later change's `before` and
`after`.
"""

from typing import Any


class BuiltOn(Exception):
    """A later action cannot stand without the one that is being taken back."""


def used(now: int, before: int, after: int) -> int:
    """For a count of what is used up, such as damage or SP spent. It never goes below 0."""
    if after == 0 and now > before:
        raise BuiltOn  # Healing stopped at 0, so how much more it could have healed is unknown.
    return max(0, now + after - before)


def owned(now: int, before: int, after: int) -> int:
    """For a count of what is owned, such as Scales. Nobody can have spent more than they had."""
    if now + after < before:
        raise BuiltOn
    return now + after - before


def listed(now: list[str], before: list[str], after: list[str]) -> list[str]:
    """For a list without duplicates: make the same additions and removals."""
    kept = [each for each in now if each in after or each not in before]
    return kept + [each for each in after if each not in before and each not in kept]


def latest(now: Any, before: Any, after: Any) -> Any:
    """For a column in which the latest value wins."""
    return after

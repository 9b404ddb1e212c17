"""Skills as a tree of Ranks and prerequisites."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.resolvers.d20.terms import Word

HIGHEST_RANK = 10


class SkillKind(Word):
    ACTION = "action"
    CUE = "cue"
    TRAIT = "trait"


def usual_xp(rank: int | None) -> int:
    """Twice the Rank (our ruling). An Ability has no Rank and is free."""
    return 2 * (rank or 0)


def usual_sp(kind: SkillKind) -> int:
    return 0 if kind == SkillKind.TRAIT else 1


def shortfall(cost: int, left: int) -> str:
    """Worded to follow "needs"."""
    return f"{cost} XP and {left or 'none'} {'is' if left == 1 else 'are'} left"


@dataclass(frozen=True)
class Node:
    """A Skill's place in the tree. An Ability has no Method and no Rank."""

    key: str
    method: str | None = None
    rank: int | None = None
    requires: frozenset[str] = frozenset()

    def rank_is_open(self, known: Iterable["Node"]) -> bool:
        """A Skill needs one of the previous Rank of the same Method."""
        if self.rank is None or self.rank == 1:
            return True
        return any(each.method == self.method and each.rank == self.rank - 1 for each in known)


def reachable(nodes: Collection[Node]) -> set[str]:
    """The Skills that some order of unlocking arrives at."""
    known: dict[str, Node] = {}
    while opened := {
        node.key: node
        for node in nodes
        if node.key not in known
        and node.requires <= known.keys()
        and node.rank_is_open(known.values())
    }:
        known |= opened
    return set(known)


def circle(start: str, nodes: Iterable[Node]) -> tuple[str, ...]:
    """The shortest chain of prerequisites from a Skill back to itself, or nothing."""
    requires = {node.key: node.requires for node in nodes}
    paths: list[tuple[str, ...]] = [(start,)]
    seen = set()
    for path in paths:
        for key in sorted(requires.get(path[-1], ())):
            if key == start:
                return (*path, key)
            if key not in seen:
                seen.add(key)
                paths.append((*path, key))
    return ()

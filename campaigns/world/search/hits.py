"""What a search can find, in the one shape that every source gives it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from campaigns.world.journal.cards import PageCard
from rules.art.faces import Face
from rules.search.query import Query, Rank, spaced


@dataclass(frozen=True)
class Findable:
    """It holds only what its reader may read."""

    name: str
    kind: str
    address: str
    icon: str
    # Plain words. No phrase runs from one part into the next.
    parts: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    # False if `name` only says where the words are, and so is not searched.
    is_named: bool = True
    # The first of these three that it has is drawn in place of the icon.
    card: PageCard | None = None
    face: Face | None = None
    emblem: str = ""
    opens_a_dialog: bool = False

    @cached_property
    def _searched(self) -> tuple[list[str], str]:
        names = (self.name, *self.other_names) if self.is_named else ()
        return [spaced(name) for name in names], spaced(*self.parts)

    def rank(self, query: Query) -> Rank | None:
        return query.rank(*self._searched)


class Hit(NamedTuple):
    rank: Rank
    found: Findable


def best_first(query: Query, things: Iterable[Findable]) -> Iterator[Hit]:
    """Equals keep their order."""
    hits = (Hit(rank, each) for each in things if (rank := each.rank(query)) is not None)
    return iter(sorted(hits, key=attrgetter("rank")))

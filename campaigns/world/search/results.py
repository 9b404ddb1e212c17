"""Every source's hits as one list. Nothing is counted, so only what is listed need be read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

from campaigns.world.journal.mentions import Names
from campaigns.world.search import books, rows
from campaigns.world.search.commands import commands
from campaigns.world.search.hits import Findable, Hit
from campaigns.world.search.people import world
from campaigns.world.search.story import story
from rules.search.marking import Piece, excerpt, marked
from rules.search.query import Query, Rank

# Among equal hits, each source gives this many in its turn, so that a large one buries no other.
TURN = 4


class Source(NamedTuple):
    label: str
    # It gives its best first.
    hits: Callable[[Names, Query], Iterator[Hit]]
    directors_only: bool = False
    # It is not asked until hits this good have run out. The first letters typed find only names.
    at_best: Rank = Rank.THE_NAME


SOURCES = {
    "commands": Source("Commands", commands, directors_only=True),
    "world": Source("World", world),
    "prep": Source("Prep", rows.prep, directors_only=True),
    "handouts": Source("Handouts", rows.handouts),
    "threads": Source("Threads", rows.threads),
    "notes": Source("Your notes", rows.sheet_notes),
    "story": Source("Story", story, at_best=Rank.WHOLE_WORDS),
    "compendium": Source("Compendium", books.compendium),
    "rules": Source("Rules", books.rules),
}


@dataclass(frozen=True)
class Result:
    found: Findable
    name: list[Piece]
    excerpt: list[Piece]


def results(
    names: Names, query: Query, sources: list[Source], start: int, count: int
) -> tuple[list[Result], bool]:
    """Some of them, and whether more follow."""
    found = list(islice(_found(names, query, sources), start, start + count + 1)) if query else []
    return [_result(query, each) for each in found[:count]], len(found) > count


def _found(names: Names, query: Query, sources: list[Source]) -> Iterator[Findable]:
    turns = (_in_turns(source, names, query) for source in sources)
    listed = set()
    for _, found in merge(*turns, key=itemgetter(0)):
        if found and (found.address, found.name) not in listed:
            listed.add((found.address, found.name))
            yield found


def _in_turns(
    source: Source, names: Names, query: Query
) -> Iterator[tuple[tuple[Rank, int], Findable | None]]:
    yield (source.at_best, 0), None
    for rank, equals in groupby(source.hits(names, query), attrgetter("rank")):
        yield from (((rank, place // TURN), hit.found) for place, hit in enumerate(equals))


def _result(query: Query, found: Findable) -> Result:
    parts = [part for part in (*found.other_names, *found.parts) if part != found.name]
    return Result(found, marked(query, found.name), excerpt(query, *parts))

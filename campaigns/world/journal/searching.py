"""The pages that a search finds, best first. Only as many are read as the caller takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from operator import attrgetter

from django.db.models import Q, QuerySet

from campaigns.models import Mention, Note, NoteKey
from campaigns.world.journal.directory import LISTED
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.narrowing import Narrowing
from campaigns.world.journal.searched_words import Called, open_parts, spelt
from campaigns.world.journal.secrets import Body
from rules.search.query import IN_A_TEXT, Fit, Query, Rank, spaced
from rules.secret_text import Secret

_READ_AT_ONCE = 11
# For a common word, this many pages fill a list, and the rest are never looked at.
_FIRST_LOOK = 128


@dataclass(frozen=True)
class Reading:
    """A page as plain words, as one viewer reads it."""

    note: Note
    in_the_open: tuple[str, ...]
    secrets: tuple[str, ...]

    @property
    def parts(self) -> tuple[str, ...]:
        """For an excerpt."""
        return *self.in_the_open, *(f"Secret: {each}" for each in self.secrets)


@dataclass(frozen=True)
class PageHit:
    rank: Rank
    page: Reading


def matching_pages(
    names: Names, query: Query, among: QuerySet[Note] | None = None
) -> Iterator[PageHit]:
    """`among` must hold only pages that the viewer may read. By default it is all of them."""
    if not query:
        return
    search = _Search(names, query, names.pages if among is None else among)
    ranks = search.ranks_of_names()
    first = [pk for pk, rank in ranks.items() if rank < Rank.WHOLE_WORDS]
    yield from (PageHit(ranks[page.note.pk], page) for page in search.read(first))
    listed = set(first)
    inside_names = search.read(pk for pk in list(ranks)[len(first) :])
    named = (PageHit(ranks[page.note.pk], page) for page in inside_names)
    for hit in merge(named, search.in_texts(besides=set(first)), key=attrgetter("rank")):
        if hit.page.note.pk not in listed:
            listed.add(hit.page.note.pk)
            yield hit


class _Search:
    def __init__(self, names: Names, query: Query, among: QuerySet[Note]) -> None:
        self.names, self.query, self.among = names, query, among
        self.narrowing = Narrowing(names, query)

    def ranks_of_names(self) -> dict[int, Rank]:
        """By title or alias, best first."""
        keys = NoteKey.objects.filter(
            *(Q(key__contains=word) for word in self.query.words),
            campaign=self.names.table_id,
            kind__in=(NoteKey.Kind.TITLE, NoteKey.Kind.ALIAS),
            note__in=self.among.values("pk"),
        )
        found = ((spaced(name), pk) for name, pk in keys.values_list("shown", "note"))
        ranked = ((self.query.rank([name]), name, pk) for name, pk in found)
        ranks: dict[int, Rank] = {}
        for rank, _, pk in sorted((r, name, pk) for r, name, pk in ranked if r is not None):
            ranks.setdefault(pk, rank)
        return ranks

    def in_texts(self, besides: set[int]) -> Iterator[PageHit]:
        """A page that fits worse than was hoped waits its turn, so no secret can move it up."""
        waiting: dict[Fit, set[int]] = defaultdict(set)
        in_order: list[int] = []

        def hoped_whole() -> Iterator[int]:
            for pk, fit in self._hopes():
                if fit is not None and pk not in besides:
                    in_order.append(pk)
                    waiting[Fit(fit)].add(pk)
                    if fit == Fit.WHOLE:
                        yield pk

        for fit in Fit:
            ids = hoped_whole() if fit is Fit.WHOLE else filter(waiting[fit].__contains__, in_order)
            for page in self.read(ids):
                found = self.query.fit(spaced(*page.in_the_open, *page.secrets))
                if found is not None and found <= fit:
                    yield PageHit(IN_A_TEXT[fit], page)
                elif found is not None:
                    waiting[found].add(page.note.pk)

    def _hopes(self) -> Iterator[tuple[int, int | None]]:
        rows = self.among.order_by("sort_key", "pk").values_list("pk", self.narrowing.best_fit)
        yield from (first := list(rows[:_FIRST_LOOK]))
        if len(first) == _FIRST_LOOK:
            yield from rows[_FIRST_LOOK:]

    def read(self, ids: Iterable[int]) -> Iterator[Reading]:
        ids = iter(ids)
        while batch := list(islice(ids, _READ_AT_ONCE)):
            notes = self.among.only(*LISTED, "text", "secrets", "editor").in_bulk(batch)
            called = self._called(batch)
            yield from (self._reading(notes[pk], called[pk]) for pk in batch if pk in notes)

    def _called(self, ids: list[int]) -> dict[int, dict[str, str]]:
        """For each page, what the viewer calls each of its mentions."""
        names, mentions = self.names, Mention.objects.filter(note__in=ids)
        called: dict[int, dict[str, str]] = defaultdict(dict)
        # Most are of a page that is no Character's, and need no model made for them.
        plain = names.pages.filter(pk__in=mentions.values("target"), member=None)
        titles = dict(plain.values_list("pk", "title"))
        others = []
        for pk, note, number, target in mentions.values_list("pk", "note", "number", "target"):
            if target in titles:
                called[note][str(number)] = titles[target]
            else:
                others.append(pk)
        names.read_ahead(rest := list(Mention.objects.in_bulk(others).values()))
        for each in rest:
            subject = names.follow(each)
            called[each.note_id][str(each.number)] = names.name(subject) if subject else each.words
        return called

    def _reading(self, note: Note, called: Called) -> Reading:
        body = Body.of(note).read_by(self.names.viewer)
        told = (Secret(0, each.text) for each in self.narrowing.told if each.note_id == note.pk)
        secrets = dict.fromkeys(spelt(each.words, called) for each in (*body.secrets, *told))
        return Reading(note, open_parts(note.title, body.text, called), tuple(secrets))

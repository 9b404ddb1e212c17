"""The story and its recaps, newest first. Only as much of the log is read as is listed."""

import re
from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from django.db.models import Q
from django.urls import reverse

from campaigns.engine.lines import Line
from campaigns.engine.projection.log import EventView, matching, readable
from campaigns.history.finding import FindForm
from campaigns.history.reading import STANDING, read
from campaigns.world.journal.mentions import Names
from campaigns.world.search.hits import Findable, Hit, best_first
from rules.markdown.plain import plain_words
from rules.search.marking import bare
from rules.search.query import IN_A_TEXT, Fit, Query
from rules.text import fold

BATCH = 20


def story(names: Names, query: Query) -> Iterator[Hit]:
    recaps = best_first(query, _recaps(names, query))
    return merge(recaps, _moments(names, query), key=attrgetter("rank"))


def _recaps(names: Names, query: Query) -> Iterator[Findable]:
    for chapter in FindForm(names.state, names.viewer, {}, " ".join(query.words)).recaps():
        address = reverse("game_session", args=[names.table_id, chapter.number])
        parts = (bare(chapter.recap),)
        yield Findable(chapter.heading, "Recap", address, "feather", parts, is_named=False)


def _moments(names: Names, query: Query) -> Iterator[Hit]:
    table, viewer, words = names.table_id, names.viewer, " ".join(query.words)
    if not readable(table).filter(matching(viewer, words)).exists():
        return
    for fit in Fit:
        where = STANDING & _likely(query, fit)
        for event in read(table, viewer, where, newest_first=True, search=words, batch=BATCH):
            if (found := _moment(table, event, query)).rank(query) is IN_A_TEXT[fit]:
                yield Hit(IN_A_TEXT[fit], found)


def _likely(query: Query, fit: Fit) -> Q:
    where = Q()
    for term in query.terms:
        needle = term.needle(fit)
        pattern = _pattern(needle)
        # A plain search is far quicker, and spares the pattern most of the log.
        longest = max(needle.split(), key=len)
        public = Q(text__contains=longest) & Q(text__regex=pattern)
        where &= public | (Q(secret_text__contains=longest) & Q(secret_text__regex=pattern))
    return where


def _pattern(needle: str) -> str:
    """Its edges are looser than a word's, so that both databases read it alike.

    None is a letter of the needle's, or a phrase could be tried in countless ways.
    """
    edge = f"[^a-z0-9{''.join(sorted(each for each in set(needle) if not each.isascii()))}]"
    pattern = f"{edge}+".join(map(re.escape, needle.split()))
    pattern = f"(^|{edge}){pattern}" if needle.startswith(" ") else pattern
    return f"{pattern}({edge}|$)" if needle.endswith(" ") else pattern


def _moment(table_id: int, event: EventView, query: Query) -> Findable:
    """It is headed by the line that has the first of the words."""
    told = [(line, _words(line)) for line in event.lines]
    lines = (line for line, words in told if query.words[0] in fold(" ".join(words)))
    line = next(lines, event.lines[0])
    place = f"event-{event.sequence}"
    return Findable(
        line.summary,
        "Story",
        reverse("moment", args=[table_id, event.sequence], fragment=place),
        "message-circle",
        tuple(part for _, words in told for part in words),
        is_named=False,
        face=line.face,
    )


def _words(line: Line) -> tuple[str, ...]:
    """A telling is already cut for its reader."""
    quote = plain_words(line.quote, with_secrets=True) if line.markdown else line.quote
    return line.summary, quote, *line.details

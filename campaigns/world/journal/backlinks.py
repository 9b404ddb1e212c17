"""The pages that mention a page, and the notes and theories that are written beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q

from campaigns.models import Mention, Note
from campaigns.models.journal import Topic
from campaigns.world.journal.cards import PageCard, page_card
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.picking import key_of, subjects_of
from campaigns.world.journal.projection import as_read
from campaigns.world.journal.sections import page_section
from campaigns.world.journal.stored_links import numbers_in
from rules import front_matter

MOST_LISTED = 12
# A longer theory is cut short beside a page.
LONGEST_THEORY = 2_000
_BATCH = 50


def mentioning(names: Names, subject: Subject, which: Q | None = None) -> Iterator[Note]:
    """By title. A mention that the viewer cannot read, or cannot follow, does not count."""
    note_id, member_id = subjects_of(names, subject)
    to_it = Q(target=note_id or 0) | Q(member=member_id or 0)
    mentions = Mention.objects.filter(to_it, current=True)
    sources = names.pages.filter(which or Q(), pk__in=mentions.values("note"))
    ids = sources.exclude(pk=note_id or 0).order_by("sort_key", "pk").values_list("pk", flat=True)
    start = 0
    while batch := list(ids[start : start + _BATCH]):
        start += _BATCH
        if names.viewer.is_director:
            yield from names.notes(batch).values()
            continue
        followed = list(filter(names.follow, mentions.filter(note__in=batch)))
        for note in Note.objects.filter(pk__in=batch).order_by("sort_key", "pk"):
            numbers = {each.number for each in followed if each.note_id == note.pk}
            # Most are in the open text, which spares a look at the secrets.
            in_the_open = note.secrets is not None and numbers & numbers_in([note.text])
            if in_the_open or numbers & numbers_in([as_read(names, note)]):
                yield note


@dataclass(frozen=True)
class Mentioned:
    key: str
    pages: tuple[PageCard, ...]
    has_more: bool


@page_section("campaigns/world/journal/panels/backlinks.html")
def backlinks(names: Names, subject: Subject) -> Mentioned:
    found = list(islice(mentioning(names, subject, ~Q(topic=Topic.THEORY)), MOST_LISTED + 1))
    cards = tuple(page_card(names, note) for note in found[:MOST_LISTED])
    return Mentioned(key_of(subject), cards, len(found) > MOST_LISTED)


@dataclass(frozen=True)
class Theory:
    id: int
    card: PageCard
    author: str
    markdown: str


@dataclass(frozen=True)
class Theories:
    key: str
    theories: tuple[Theory, ...]
    has_more: bool


@page_section("campaigns/world/journal/panels/theories.html")
def _theories(names: Names, subject: Subject) -> Theories:
    found = list(islice(mentioning(names, subject, Q(topic=Topic.THEORY)), MOST_LISTED + 1))
    notes = Note.objects.filter(pk__in=[each.pk for each in found[:MOST_LISTED]])
    whole = notes.select_related("author").prefetch_related("mentions").order_by("pk")
    theories = tuple(_theory(names, note) for note in whole)
    return Theories(key_of(subject), theories, len(found) > MOST_LISTED)


def _theory(names: Names, note: Note) -> Theory:
    _, text = front_matter.split(as_read(names, note))
    text = text if len(text) <= LONGEST_THEORY else f"{note.opening}…"
    markdown = names.as_markdown(text, note.mentions.all())
    return Theory(note.pk, page_card(names, note), note.author.name, markdown)

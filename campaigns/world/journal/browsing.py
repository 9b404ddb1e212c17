"""The World's list: by name, tree, kind or tag. It reads only the pages that are on screen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import urlencode

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.http import QueryDict

from campaigns.engine.projection.panels import panel, query_of
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import LONGEST_SEARCH, whole_number
from campaigns.models import Note, NoteKey
from campaigns.models.journal import Topic
from campaigns.world.journal.backlinks import mentioning
from campaigns.world.journal.cards import PageCard, page_card, page_cards
from campaigns.world.journal.directory import LISTED
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.picking import by_key
from campaigns.world.journal.reading import readable
from campaigns.world.journal.searching import matching_pages
from campaigns.world.journal.steady import steady
from campaigns.world.journal.stored_links import key_for
from campaigns.world.journal.tree import ancestors
from rules import limits
from rules.search.marking import excerpt
from rules.search.query import Query

PER_PAGE = 30
TAGS_PER_PAGE = 150
# Of the pages inside each one in the tree.
FIRST_INSIDE = 5
KINDS = {topic: topic.label for topic in Topic}


@dataclass(frozen=True)
class Shelf:
    """What the list's address asks for."""

    q: str = ""
    topic: str = ""
    tag: str = ""
    # "tree" or "tags". Blank is every page by name.
    by: str = ""
    # In the tree: the id of the page whose pages are listed.
    inside: int = 0
    # The key of a page or Character that they mention.
    mentioning: str = ""
    bin: str = ""
    page: int = 0

    @classmethod
    def of(cls, query: QueryDict) -> "Shelf":
        def text(name: str) -> str:
            return str(query.get(name, "")).replace("\0", "").strip()[:LONGEST_SEARCH]

        return cls(
            q=text("q"),
            topic=text("topic") if text("topic") in Topic.values else "",
            tag=text("tag"),
            by=text("by") if text("by") in ("tree", "tags") else "",
            inside=whole_number(text("inside")) or 0,
            mentioning=text("mentioning"),
            bin="on" if "bin" in query else "",
            page=whole_number(text("page")) or 0,
        )

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in vars(self).items() if value})

    @property
    def number(self) -> int:
        return max(self.page, 1)

    def span(self, size: int) -> slice:
        """One more than fits, which tells whether there is a next page."""
        return slice((self.number - 1) * size, self.number * size + 1)


@dataclass(frozen=True)
class Branch:
    id: int
    card: PageCard
    inside: tuple[PageCard, ...] = ()
    has_more: bool = False


@dataclass(frozen=True)
class Listing:
    shelf: Shelf
    heading: str = ""
    trail: tuple[Branch, ...] = ()
    pages: tuple[Branch, ...] = ()
    # Each with the number of its pages.
    tags: tuple[tuple[str, int], ...] = ()
    has_next: bool = False

    @property
    def previous(self) -> str:
        return replace(self.shelf, page=self.shelf.number - 1).query

    @property
    def next(self) -> str:
        return replace(self.shelf, page=self.shelf.number + 1).query


@panel("campaigns/world/journal/panels/pages.html", "journal")
@steady
def _listing(state: TableState, viewer: Viewer, subject: int) -> Listing:
    names, shelf = Names(state, viewer), Shelf.of(QueryDict(query_of(subject)))
    if shelf.by == "tags":
        return _tags(names, shelf)
    if shelf.by == "tree":
        return _tree(names, shelf)
    span, heading = shelf.span(PER_PAGE), f"Tagged {shelf.tag}" if shelf.tag else ""
    if shelf.q:
        return replace(_found(names, shelf), heading=heading)
    notes: Iterable[Note] = ()
    if not shelf.mentioning:
        notes = _on_the_page(_filtered(names, shelf), shelf)
    elif named := by_key(names, shelf.mentioning):
        heading = f"Pages that mention {names.name(named)}"
        notes = islice(mentioning(names, named), span.start, span.stop)
    return replace(_listed(names, shelf, list(notes)), heading=heading)


def _found(names: Names, shelf: Shelf) -> Listing:
    query, span = Query.parse(shelf.q), shelf.span(PER_PAGE)
    found = matching_pages(names, query, _filtered(names, shelf))
    hits = list(islice(islice(found, limits.SEARCH_HITS), span.start, span.stop))
    pages = []
    for page in (hit.page for hit in hits[:PER_PAGE]):
        card = page_card(names, page.note)
        words = excerpt(query, *(part for part in page.parts if part != card.name))
        pages.append(Branch(page.note.pk, replace(card, excerpt=tuple(words))))
    return Listing(shelf, pages=tuple(pages), has_next=len(hits) > PER_PAGE)


def _filtered(names: Names, shelf: Shelf) -> QuerySet[Note]:
    notes = readable(names.table_id, names.viewer).filter(binned=bool(shelf.bin))
    if shelf.bin and not names.viewer.is_director:
        notes = notes.filter(author=names.viewer.seat_id)
    if shelf.topic:
        notes = notes.filter(topic=shelf.topic)
    if tag := key_for(shelf.tag):
        under_it = Q(key=tag) | Q(key__startswith=f"{tag}/")
        notes = notes.filter(pk__in=_tag_keys(names).filter(under_it).values("note"))
    return notes


def _tag_keys(names: Names) -> QuerySet[NoteKey]:
    return NoteKey.objects.filter(campaign=names.table_id, kind=NoteKey.Kind.TAG)


def _on_the_page(notes: QuerySet[Note], shelf: Shelf) -> list[Note]:
    """The ids are found first, since the index has all that they need."""
    ordered = notes.order_by("sort_key", "pk").values_list("pk", flat=True)
    ids = list(ordered[shelf.span(PER_PAGE)])
    found = Note.objects.only(*LISTED).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _listed(names: Names, shelf: Shelf, notes: list[Note]) -> Listing:
    shown = notes[:PER_PAGE]
    pages = map(Branch, (note.pk for note in shown), page_cards(names, shown))
    return Listing(shelf, pages=tuple(pages), has_next=len(notes) > PER_PAGE)


def _tree(names: Names, shelf: Shelf) -> Listing:
    above = list(names.notes([shelf.inside] if shelf.inside else []).values())
    if shelf.inside:
        notes = names.pages.filter(parent__in=above)
    else:
        notes = names.pages.filter(~Exists(names.pages.filter(pk=OuterRef("parent"))))
    listing = _listed(names, shelf, _on_the_page(notes, shelf))
    trail = [*ancestors(names, above[0]), *above] if above else []
    return replace(
        listing,
        pages=_with_those_inside(names, listing.pages),
        trail=tuple(Branch(each.pk, page_card(names, each)) for each in trail),
    )


def _with_those_inside(names: Names, branches: tuple[Branch, ...]) -> tuple[Branch, ...]:
    children = names.pages.order_by("sort_key", "pk").values_list("pk", flat=True)
    listed = Note.objects.filter(pk__in=[each.id for each in branches])
    parents = listed.filter(Exists(children.filter(parent=OuterRef("pk"))))
    inside = {
        pk: list(children.filter(parent=pk)[: FIRST_INSIDE + 1])
        for pk in parents.values_list("pk", flat=True)
    }
    names.notes([pk for ids in inside.values() for pk in ids])

    def filled(branch: Branch) -> Branch:
        notes = list(names.notes(inside.get(branch.id, [])).values())
        cards = tuple(page_card(names, note) for note in notes[:FIRST_INSIDE])
        return replace(branch, inside=cards, has_more=len(notes) > FIRST_INSIDE)

    return tuple(map(filled, branches))


def _tags(names: Names, shelf: Shelf) -> Listing:
    keys = _tag_keys(names).filter(note__in=names.pages.values("pk"))
    counted = keys.values("key").annotate(name=Min("shown"), pages=Count("note")).order_by("key")
    tags = list(counted.values_list("name", "pages")[shelf.span(TAGS_PER_PAGE)])
    return Listing(shelf, tags=tuple(tags[:TAGS_PER_PAGE]), has_next=len(tags) > TAGS_PER_PAGE)

"""Pages and Characters. One who has a page is listed once, by whichever matches better."""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from campaigns.models import CastMember, Persona
from campaigns.world.journal.cards import page_card, page_cards
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.searching import matching_pages
from campaigns.world.search.hits import Findable, Hit
from campaigns.world.search.rows import searched
from characters.sheets.panels import LookAndStory, look_and_story
from rules.search.marking import bare
from rules.search.query import Query, spaced


def world(names: Names, query: Query) -> Iterator[Hit]:
    pages = (
        Hit(hit.rank, _listed(names, hit.page.note, (), hit.page.parts))
        for hit in matching_pages(names, query)
    )
    return merge(_people(names, query), pages, key=attrgetter("rank"))


def _people(names: Names, query: Query) -> Iterator[Hit]:
    """The Leads, then the newest."""
    ranked = []
    for member in sorted(names.members.values(), key=lambda each: (not each.is_lead, -each.pk)):
        aliases = (member.alias,) if names.viewer.is_director and member.alias else ()
        parts = tuple(_about(names, member))
        known_as = [spaced(name) for name in (names.name(member), *aliases)]
        if (rank := query.rank(known_as, spaced(*parts))) is not None:
            ranked.append((rank, member, aliases, parts))
    for rank, member, aliases, parts in sorted(ranked, key=lambda each: each[0]):
        page = names.page_of(member)
        opening = [bare(card.gist) for card in page_cards(names, [page] if page else [])]
        yield Hit(rank, _listed(names, member, aliases, (*parts, *opening)))


def _about(names: Names, member: CastMember) -> Iterator[str]:
    if isinstance(tale := look_and_story(names.state, names.viewer, member.pk), LookAndStory):
        yield from (bare(tale.look), bare(tale.story))
    for persona in filter(names.viewer.sees_row, names.state.rows_of(member, Persona)):
        yield from searched(names.viewer, persona)


def _listed(
    names: Names, subject: Subject, aliases: tuple[str, ...], parts: tuple[str, ...]
) -> Findable:
    card = page_card(names, subject)
    kind = card.kind or "Page"
    return Findable(card.name, kind, card.address, card.icon, parts, aliases, card=card)

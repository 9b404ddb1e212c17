"""The compendium and the rules reference. They seldom change, so their words are kept ready."""

from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from uuid import UUID

from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.engine.projection.viewer import Viewer
from campaigns.world.compendium.shelves import SHELVINGS, Listing, card_text, shelves
from campaigns.world.journal.mentions import Names
from campaigns.world.search.hits import Findable, Hit, best_first
from rules.models import Pack
from rules.reference.terms import chapters
from rules.rulesets import RulesetKey
from rules.search.marking import bare
from rules.search.query import Query


def compendium(names: Names, query: Query) -> Iterator[Hit]:
    packs = tuple((pack, pack.revision) for pack in names.state.campaign.packs)
    page = reverse("compendium", args=[names.table_id])
    entries = _entries(names.state.ruleset.key, packs, page, names.viewer.is_director)
    return best_first(query, entries)


@lru_cache(maxsize=32)
def _entries(
    ruleset: RulesetKey, packs: tuple[tuple[Pack, UUID], ...], page: str, directing: bool
) -> list[Findable]:
    """An edit renews its Pack's revision, and so is read at once."""
    found = shelves(SHELVINGS[ruleset], [pack for pack, _ in packs], Viewer(0, directing))
    listings = (listing for shelf in found for listing in shelf.listings)
    return [_entry(each, page) for listing in listings for each in (listing, *listing.skills)]


def _entry(listing: Listing, page: str) -> Findable:
    card = listing.card
    parts = (unescape(strip_tags(card.description)), *card_text(card))
    address = f"{page}#{listing.anchor}"
    return Findable(card.name, card.kind, address, "backpack", parts, emblem=card.emblem)


def rules(names: Names, query: Query) -> Iterator[Hit]:
    page = reverse("rules", args=[names.table_id])
    return best_first(query, _terms(names.state.ruleset.key, page))


@lru_cache(maxsize=32)
def _terms(ruleset: RulesetKey, page: str) -> list[Findable]:
    return [
        Findable(
            term.name,
            "Rule",
            f"{page}#{term.anchor}",
            "scale",
            parts=(bare(term.text), bare(term.ruling)),
            other_names=tuple(term.also),
        )
        for terms in chapters(ruleset).values()
        for term in terms
    ]

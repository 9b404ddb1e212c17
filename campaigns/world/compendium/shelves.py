"""A campaign's Packs as one seat may read them, sorted by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.html import strip_tags

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.registry import OnePerRuleset
from rules.cards import EntryCard, effect_names, entry_card, for_cards
from rules.library import offered_as
from rules.models import EffectEntry, Entry, Pack
from rules.resolvers.effects import references
from rules.text import fold


class Shelving:
    """How one ruleset's entries are listed, and which are kept from Players."""

    # In the order shown.
    titles: Mapping[type[Entry], str]
    # The kinds that only a Director reads.
    npcs: tuple[type[Entry], ...]

    def is_secret_by_default(self, entry: Entry) -> bool:
        """Whether this kind of entry is secret until one that `reveals_what_it_names` names it."""
        return False

    def reveals_what_it_names(self, entry: Entry) -> bool:
        return True

    def hides_reminders(self, entry: Entry) -> bool:
        return False

    def order(self, entry: Entry) -> int:
        return 0

    def listed_under(self, entry: Entry) -> str:
        """The key of the entry in whose tree it is shown, if any."""
        return ""

    def finish(self, entry: Entry, listing: "Listing") -> "Listing":
        """Add what is seen before the card is opened."""
        return listing

    @property
    def kinds(self) -> dict[str, str]:
        return {str(model._meta.model_name): title for model, title in self.titles.items()}


SHELVINGS: OnePerRuleset[Shelving] = OnePerRuleset()


@dataclass(frozen=True)
class Listing:
    anchor: str
    card: EntryCard
    pack: str
    text: str  # Folded: all that the card says.
    secret: bool
    summary: str = ""
    rank: int = 0
    has_namesake: bool = False
    skills: tuple["Listing", ...] = ()

    @property
    def ranks(self) -> list[tuple[int, list["Listing"]]]:
        return [(rank, list(group)) for rank, group in groupby(self.skills, lambda s: s.rank)]

    def matching(self, words: Sequence[str]) -> "Listing | None":
        """A Method that does not match is kept for those of its Skills that do."""
        if all(word in self.text for word in words):
            return self
        skills = tuple(skill for skill in self.skills if skill.matching(words))
        return replace(self, skills=skills) if skills else None


@dataclass(frozen=True)
class ShelfView:
    kind: str
    title: str
    listings: list[Listing]


def shelves(
    shelving: Shelving, packs: Sequence[Pack], viewer: Viewer, *, search: str = ""
) -> list[ShelfView]:
    """The kinds that have a match. Secrets are removed first, so a search cannot probe them."""
    words = fold(search).split()
    found: dict[str, list[Listing]] = defaultdict(list)
    for entry, listing in _listings(shelving, packs, viewer):
        if match := listing.matching(words):
            found[str(entry._meta.model_name)].append(match)
    kinds = shelving.kinds.items()
    return [ShelfView(kind, title, found[kind]) for kind, title in kinds if found[kind]]


def _listings(
    shelving: Shelving, packs: Sequence[Pack], viewer: Viewer
) -> Iterator[tuple[Entry, Listing]]:
    entries = [
        entry
        for model in shelving.titles
        for entry in for_cards(model._default_manager.filter(pack__in=packs))
        if entry.is_offered
    ]
    names = {pack.pk: effect_names(pack) for pack in packs}
    secrets = _secrets(shelving, entries)
    shown = [entry for entry in entries if viewer.is_director or entry not in secrets]
    namesakes = Counter(map(offered_as, shown))
    trees: dict[str, list[Listing]] = defaultdict(list)
    others = []
    for entry in sorted(shown, key=lambda each: (shelving.order(each), fold(each.name))):
        reminders = viewer.is_director or not shelving.hides_reminders(entry)
        card = entry_card(entry, names[entry.pack_id], reminders=reminders)
        text = f"{entry.search} {fold(' '.join(card_text(card)))}"
        listing = Listing(entry.key, card, entry.pack.name, text, entry in secrets)
        listing = shelving.finish(entry, listing)
        if above := shelving.listed_under(entry):
            trees[above].append(listing)
        else:
            others.append((entry, replace(listing, has_namesake=namesakes[offered_as(entry)] > 1)))
    for entry, listing in others:
        yield entry, replace(listing, skills=tuple(trees[entry.key]))


def _secrets(shelving: Shelving, entries: Sequence[Entry]) -> set[Entry]:
    """NPCs, and each entry that is secret by default and that nothing open to Players names.

    Such an entry would give away what an NPC can do, even one who has not been written yet.
    """
    told = {
        (entry.pack_id, reference.uuid)
        for entry in entries
        if isinstance(entry, EffectEntry) and shelving.reveals_what_it_names(entry)
        for reference in references(entry.source().rows)
    }
    doubtful = filter(shelving.is_secret_by_default, entries)
    return {
        *(entry for entry in entries if isinstance(entry, shelving.npcs)),
        *(each for each in doubtful if (each.pack_id, str(each.uuid)) not in told),
    }


def card_text(card: EntryCard) -> Iterator[str]:
    yield from (card.kind, *card.effects, *card.prerequisites)
    yield from (f"{fact.label} {fact.value}" for fact in card.facts)
    for part in card.parts:
        yield from (part.name, strip_tags(part.description), *card_text(part))

"""A campaign's Packs as one seat may read them, sorted by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.html import strip_tags

from campaigns.engine.projection.viewer import Viewer
from rules.cards import EntryCard, entry_card, for_cards
from rules.library import offered_as
from rules.models import KINDS, EffectEntry, Entry, Pack
from rules.models.d12 import D12Condition, Npc, Tactic, Weapon
from rules.models.d20 import Equipment, Method, NpcTemplate, Skill
from rules.resolvers.d20.gear import Rarity
from rules.resolvers.d20.methods import SkillKind
from rules.resolvers.effects import references
from rules.text import fold

# By model name, in the order shown. A Method's Skills are in its tree, which leaves Abilities.
TITLES = {
    "method": "Methods",
    "species": "Species",
    "skill": "Abilities",
    "equipment": "Equipment",
    "condition": "Conditions",
    "baggagesuggestion": "Baggage",
    "tweakidea": "Tweaks and Tempers",
    "readymadelead": "Ready-made Leads",
    "npctemplate": "NPC templates",
    "weapon": "Weapons",
    "d12skill": "Skills",
    "tactic": "Tactics",
    "d12condition": "Conditions",
    "readymadecharacter": "Ready-made Characters",
    "npc": "NPCs",
}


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


def shelves(packs: Sequence[Pack], viewer: Viewer, *, search: str = "") -> list[ShelfView]:
    """The kinds that have a match. Secrets go before the search, so it cannot probe them."""
    words = fold(search).split()
    found: dict[str, list[Listing]] = defaultdict(list)
    for entry, listing in _listings(packs, viewer):
        if match := listing.matching(words):
            found[str(entry._meta.model_name)].append(match)
    return [ShelfView(kind, title, found[kind]) for kind, title in TITLES.items() if found[kind]]


def _listings(packs: Sequence[Pack], viewer: Viewer) -> Iterator[tuple[Entry, Listing]]:
    entries = [
        entry
        for ruleset in {pack.ruleset for pack in packs}
        for model in KINDS[ruleset]
        for entry in for_cards(model._default_manager.filter(pack__in=packs))
        if entry.is_offered
    ]
    names = {pack.pk: pack.names() for pack in packs}
    secrets = _secrets(entries)
    shown = [entry for entry in entries if viewer.is_director or entry not in secrets]
    namesakes = Counter(map(offered_as, shown))
    trees: dict[int, list[Listing]] = defaultdict(list)
    others = []
    for entry in sorted(shown, key=_order):
        reminders = viewer.is_director or not isinstance(entry, D12Condition)
        card = entry_card(entry, names[entry.pack_id], reminders=reminders)
        listing = _listing(entry, card, entry in secrets)
        if isinstance(entry, Skill) and entry.method_id:
            trees[entry.method_id].append(listing)
        else:
            others.append((entry, replace(listing, has_namesake=namesakes[offered_as(entry)] > 1)))
    for entry, listing in others:
        skills = trees[entry.pk] if isinstance(entry, Method) else ()
        yield entry, replace(listing, skills=tuple(skills))


def _secrets(entries: Sequence[Entry]) -> set[Entry]:
    """NPCs, and each Ability or Three Phases condition that nothing open to Players names.

    Those would give away an NPC's tricks, even if written ahead for one who does not exist yet.
    """
    granted = {(entry.pack_id, uuid) for entry in entries for uuid in _granted(entry)}
    tricks = (each for each in entries if isinstance(each, D12Condition) or _is_ability(each))
    return {
        *(entry for entry in entries if isinstance(entry, NpcTemplate | Npc)),
        *(each for each in tricks if (each.pack_id, str(each.uuid)) not in granted),
    }


def _is_ability(entry: Entry) -> bool:
    return isinstance(entry, Skill) and entry.is_ability


def _granted(entry: Entry) -> Iterable[str]:
    if isinstance(entry, EffectEntry) and not isinstance(entry, Skill):
        return (reference.uuid for reference in references(entry.source().rows))
    return ()


def _order(entry: Entry) -> tuple[int, str]:
    return getattr(entry, "rank", None) or getattr(entry, "rarity", 0), fold(entry.name)


def _listing(entry: Entry, card: EntryCard, secret: bool) -> Listing:
    text = fold(" ".join(_said(card)))
    rank = 0
    if isinstance(entry, Skill) and entry.rank:
        # The tree shows the Method, the Rank and the need for the Rank before it.
        rank, others = entry.rank, card.prerequisites[entry.rank > 1 :]
        card = replace(card, kind=SkillKind(entry.kind).label, prerequisites=others)
    return Listing(
        entry.key, card, entry.pack.name, f"{entry.search} {text}", secret, _summary(entry), rank
    )


def _said(card: EntryCard) -> Iterator[str]:
    yield from (card.kind, *card.effects, *card.prerequisites)
    yield from (f"{fact.label} {fact.value}" for fact in card.facts)
    for part in card.parts:
        yield from (part.name, strip_tags(part.description), *_said(part))


def _summary(entry: Entry) -> str:
    """What is seen beside the name before the card is opened."""
    match entry:
        case Skill():
            kind = SkillKind(entry.kind).label
            return kind if entry.is_ability else f"{kind} · {entry.xp_cost} XP"
        case Equipment():
            return Rarity(entry.rarity).label + (
                f" · {entry.damage} Damage" if entry.damage else ""
            )
        case Weapon() | Npc():
            return f"Presence {entry.presence}"
        case Tactic():
            return f"{entry.cost} Chance" + (" · Bonus" if entry.bonus else "")
    return ""

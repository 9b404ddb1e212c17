from dataclasses import replace

from campaigns.world.compendium.shelves import Listing, Shelving
from rules.models import Entry, d20
from rules.models.d20 import Equipment, Skill
from rules.resolvers.d20.gear import Rarity
from rules.resolvers.d20.methods import SkillKind


class ProsceniumShelving(Shelving):
    titles = {
        d20.Method: "Methods",
        d20.Species: "Species",
        Skill: "Abilities",  # The rest are in their Methods' trees.
        Equipment: "Equipment",
        d20.Condition: "Conditions",
        d20.BaggageSuggestion: "Baggage",
        d20.TweakIdea: "Tweaks and Tempers",
        d20.ReadyMadeLead: "Ready-made Leads",
        d20.NpcTemplate: "NPC templates",
    }
    npcs = (d20.NpcTemplate,)

    def is_secret_by_default(self, entry: Entry) -> bool:
        return isinstance(entry, Skill) and entry.is_ability

    def reveals_what_it_names(self, entry: Entry) -> bool:
        return not isinstance(entry, Skill)

    def order(self, entry: Entry) -> int:
        return getattr(entry, "rank", None) or getattr(entry, "rarity", 0)

    def listed_under(self, entry: Entry) -> str:
        return entry.method.key if isinstance(entry, Skill) and entry.method else ""

    def finish(self, entry: Entry, listing: Listing) -> Listing:
        match entry:
            case Skill(rank=int(rank)):
                # The tree shows the Method, the Rank and the need for the Rank before it.
                kind, needs = SkillKind(entry.kind).label, listing.card.prerequisites
                card = replace(
                    listing.card, kind=kind, prerequisites=needs[1:] if rank > 1 else needs
                )
                return replace(
                    listing, card=card, rank=rank, summary=f"{kind} · {entry.xp_cost} XP"
                )
            case Skill():
                return replace(listing, summary=SkillKind(entry.kind).label)
            case Equipment():
                damage = f" · {entry.damage} Damage" if entry.damage else ""
                return replace(listing, summary=Rarity(entry.rarity).label + damage)
        return listing

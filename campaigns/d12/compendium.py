from dataclasses import replace

from campaigns.world.compendium.shelves import Listing, Shelving
from rules.models import Entry
from rules.models.d12 import D12Condition, D12Skill, Npc, ReadyMadeCharacter, Tactic, Weapon


class ThreePhasesShelving(Shelving):
    titles = {
        Weapon: "Weapons",
        D12Skill: "Skills",
        Tactic: "Tactics",
        D12Condition: "Conditions",
        ReadyMadeCharacter: "Ready-made Characters",
        Npc: "NPCs",
    }
    npcs = (Npc,)

    def is_secret_by_default(self, entry: Entry) -> bool:
        return isinstance(entry, D12Condition)

    def hides_reminders(self, entry: Entry) -> bool:
        return isinstance(entry, D12Condition)

    def finish(self, entry: Entry, listing: Listing) -> Listing:
        match entry:
            case Weapon() | Npc():
                return replace(listing, summary=f"Presence {entry.presence}")
            case Tactic():
                bonus = " · Bonus" if entry.bonus else ""
                return replace(listing, summary=f"{entry.cost} Chance{bonus}")
        return listing

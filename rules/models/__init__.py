from rules.models.d12.npcs import Npc, NpcAttack, NpcPart, Weakness
from rules.models.d12.players import D12Condition, D12Skill, ReadyMadeCharacter, Tactic, Weapon
from rules.models.d20.afflictions import BaggageSuggestion, Condition
from rules.models.d20.equipment import Equipment, TweakIdea
from rules.models.d20.people import NpcTemplate, ReadyMadeLead, Species
from rules.models.d20.skills import Method, Skill
from rules.models.d20.usable import UsableEntry
from rules.models.entry import EffectEntry, Entry
from rules.models.pack import Pack
from rules.resolvers.effects import Kind
from rules.rulesets import RulesetKey

# Each ruleset's kinds of entry, each after those that its foreign keys point to.
D20_MODELS: tuple[type[Entry], ...] = (
    Condition,
    Species,
    Method,
    Skill,
    Equipment,
    NpcTemplate,
    BaggageSuggestion,
    TweakIdea,
    ReadyMadeLead,
)
D12_MODELS: tuple[type[Entry], ...] = (
    D12Condition,
    Weapon,
    D12Skill,
    Tactic,
    Npc,
    ReadyMadeCharacter,
)
# The kinds that a Pack of each ruleset holds.
KINDS: dict[str, tuple[type[Entry], ...]] = {
    RulesetKey.D20: D20_MODELS,
    RulesetKey.D12: D12_MODELS,
}
READY_MADE = (ReadyMadeLead, ReadyMadeCharacter)
# The kind of entry that a reference in an effect names.
REFERRED: dict[str, dict[Kind, type[Entry]]] = {
    RulesetKey.D20: {Kind.SKILL: Skill, Kind.CONDITION: Condition},
    RulesetKey.D12: {Kind.CONDITION: D12Condition},
}

__all__ = [
    "D12_MODELS",
    "D20_MODELS",
    "KINDS",
    "READY_MADE",
    "REFERRED",
    "BaggageSuggestion",
    "Condition",
    "D12Condition",
    "D12Skill",
    "EffectEntry",
    "Entry",
    "Equipment",
    "Method",
    "Npc",
    "NpcAttack",
    "NpcPart",
    "NpcTemplate",
    "Pack",
    "ReadyMadeCharacter",
    "ReadyMadeLead",
    "Skill",
    "Species",
    "Tactic",
    "TweakIdea",
    "UsableEntry",
    "Weakness",
    "Weapon",
]

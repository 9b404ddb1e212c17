"""Everything stored about one Character, handed in by whoever has loaded it."""

from dataclasses import dataclass

from characters.models import ActiveCondition, Character, Tally
from characters.models.d12 import D12Stats, KnownSkill, KnownTactic


@dataclass(frozen=True)
class Dossier:
    character: Character
    stats: D12Stats
    skills: list[KnownSkill]
    tactics: list[KnownTactic]
    conditions: list[ActiveCondition]
    tallies: list[Tally]

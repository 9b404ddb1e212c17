"""Everything stored about one Character, handed in by whoever has loaded it."""

from dataclasses import dataclass

from characters.models import ActiveCondition, Character, Tally
from characters.models.d20 import Baggage, Item, Prop, Tweak, Unlock


@dataclass(frozen=True)
class Dossier:
    character: Character
    unlocks: list[Unlock]
    items: list[Item]
    tweaks: list[Tweak]
    props: list[Prop]
    baggage: list[Baggage]
    conditions: list[ActiveCondition]
    tallies: list[Tally]
    # The sum of the Director's awards of XP.
    awarded: int

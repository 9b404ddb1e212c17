from characters.models.character import Character
from characters.models.conditions import ActiveCondition, Tally
from characters.models.d12.known import KnownSkill, KnownTactic
from characters.models.d12.stats import D12Stats
from characters.models.d20.baggage import Baggage
from characters.models.d20.possessions import Item, Prop, Tweak
from characters.models.d20.unlock import Unlock
from characters.models.recorded import Recorded

__all__ = [
    "ActiveCondition",
    "Baggage",
    "Character",
    "D12Stats",
    "Item",
    "KnownSkill",
    "KnownTactic",
    "Prop",
    "Recorded",
    "Tally",
    "Tweak",
    "Unlock",
]

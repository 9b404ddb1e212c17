"""Every holder and DO of Proscenium."""

from rules.resolvers.effects.verbs.d20.base import D20Holder
from rules.resolvers.effects.verbs.d20.damage import (
    ChangePoints,
    DamageDealt,
    DamageTaken,
    DealDamage,
    GiveEp,
    GiveSp,
    Heal,
    TakeEp,
    TakeSp,
)
from rules.resolvers.effects.verbs.d20.items import BreakItem, RepairItem, SpendItem
from rules.resolvers.effects.verbs.d20.rolls import (
    Complications,
    DropRank,
    ExtraDice,
    FateTarget,
    ProwessVerb,
    RollVerb,
    SetProwess,
    ShiftChallenge,
    ShiftProwess,
)
from rules.resolvers.effects.verbs.d20.sheet import (
    ChangeCapacity,
    ChangeXp,
    GrantCrafting,
    GrantSkill,
    SetDefense,
    ShiftDefense,
)
from rules.resolvers.effects.verbs.d20.stage import (
    ApplyCondition,
    FreeAttack,
    Move,
    OfferCue,
    Remind,
    RemoveCondition,
    Way,
)

HOLDERS = D20Holder

__all__ = [
    "ApplyCondition",
    "BreakItem",
    "ChangeCapacity",
    "ChangePoints",
    "ChangeXp",
    "Complications",
    "D20Holder",
    "DamageDealt",
    "DamageTaken",
    "DealDamage",
    "DropRank",
    "ExtraDice",
    "FateTarget",
    "FreeAttack",
    "GiveEp",
    "GiveSp",
    "GrantCrafting",
    "GrantSkill",
    "Heal",
    "Move",
    "OfferCue",
    "ProwessVerb",
    "Remind",
    "RemoveCondition",
    "RepairItem",
    "RollVerb",
    "SetDefense",
    "SetProwess",
    "ShiftChallenge",
    "ShiftDefense",
    "ShiftProwess",
    "SpendItem",
    "TakeEp",
    "TakeSp",
    "Way",
]

"""Every DO. A new verb is one decorated class in `d20/` or `d12.py`.

These names are Proscenium's. Those of Three Phases are in `verbs.d12`.
"""

from rules.resolvers.effects.verbs import d12
from rules.resolvers.effects.verbs.base import VERBS, ModifierVerb, Verb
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

__all__ = [
    "VERBS",
    "ApplyCondition",
    "BreakItem",
    "ChangeCapacity",
    "ChangePoints",
    "ChangeXp",
    "Complications",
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
    "ModifierVerb",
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
    "Verb",
    "Way",
    "d12",
]

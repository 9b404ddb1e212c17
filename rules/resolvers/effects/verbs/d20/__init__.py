"""Proscenium's holders and verbs."""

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

"""Authored effects: a closed vocabulary held as data, and pure functions that evaluate it.

Each ruleset's holders and verbs are in `rules.resolvers.effects.verbs.<key>`.
"""

from rules.resolvers.effects.damage import damage_dealt, damage_taken
from rules.resolvers.effects.fields import Field, FieldKind
from rules.resolvers.effects.fits import fields_for, triggers_for, verbs_for, vocabulary
from rules.resolvers.effects.ifs import If, Situation
from rules.resolvers.effects.rolls import RollEffects, Tick, roll_effects
from rules.resolvers.effects.rows import EffectRow, Reference, references, remap, without_reminders
from rules.resolvers.effects.sentences import sentence
from rules.resolvers.effects.sheet import (
    Grant,
    capacities,
    crafting,
    defense,
    granted_skills,
    prowess,
)
from rules.resolvers.effects.sources import Figure, Source, innate_rows
from rules.resolvers.effects.storage import MOST_ROWS, EffectError, dump, dump_row, load, load_row
from rules.resolvers.effects.terms import Lasts, RollKind, To, When
from rules.resolvers.effects.triggers import (
    Fired,
    Lasting,
    ThisAttack,
    after_roll,
    fire,
    offered_cues,
)
from rules.resolvers.effects.verbs.base import Holder

__all__ = [
    "MOST_ROWS",
    "EffectError",
    "EffectRow",
    "Field",
    "FieldKind",
    "Figure",
    "Fired",
    "Grant",
    "Holder",
    "If",
    "Lasting",
    "Lasts",
    "Reference",
    "RollEffects",
    "RollKind",
    "Situation",
    "Source",
    "ThisAttack",
    "Tick",
    "To",
    "When",
    "after_roll",
    "capacities",
    "crafting",
    "damage_dealt",
    "damage_taken",
    "defense",
    "dump",
    "dump_row",
    "fields_for",
    "fire",
    "granted_skills",
    "innate_rows",
    "load",
    "load_row",
    "offered_cues",
    "prowess",
    "references",
    "remap",
    "roll_effects",
    "sentence",
    "triggers_for",
    "verbs_for",
    "vocabulary",
    "without_reminders",
]

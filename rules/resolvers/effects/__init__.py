"""Authored effects: a closed vocabulary held as data, and pure functions that evaluate it.

Each ruleset's holders and verbs are in `rules.resolvers.effects.verbs.<key>`.
"""

from rules.resolvers.effects.fields import FieldKind
from rules.resolvers.effects.fits import fields_for, triggers_for, verbs_for, vocabulary
from rules.resolvers.effects.ifs import If, Situation
from rules.resolvers.effects.rows import EffectRow, Reference, references, remap, without_reminders
from rules.resolvers.effects.sentences import sentence
from rules.resolvers.effects.sources import Figure, Source
from rules.resolvers.effects.storage import MOST_ROWS, EffectError, dump, load, load_row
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

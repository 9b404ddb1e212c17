"""What effects come to in Proscenium: on a sheet, a roll or Damage."""

from rules.resolvers.effects.d20.damage import damage_dealt, damage_taken
from rules.resolvers.effects.d20.rolls import RollEffects, Tick, roll_effects
from rules.resolvers.effects.d20.sheet import (
    Grant,
    capacities,
    crafting,
    defense,
    granted_skills,
    innate_rows,
    prowess,
)

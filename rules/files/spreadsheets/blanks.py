"""Filling in a sheet's blank cells from the rest of their row."""

from collections.abc import Iterator

from rules.files.documents import Draft
from rules.files.spreadsheets.grid import tidy
from rules.models import Entry
from rules.models.d20 import Equipment, Skill
from rules.resolvers.d20.gear import DamageType, Distance
from rules.resolvers.d20.methods import SkillKind, usual_sp, usual_xp
from rules.resolvers.d20.terms import Talent


def fill_blanks(draft: Draft, entry: Entry, old_description: str) -> Iterator[str]:
    """Complete an entry that holds its row's values, and say what had to be guessed."""
    if entry.description == tidy(old_description):
        entry.description = old_description
    if entry.retired and not draft.implied:
        yield f"{draft.place('')}: “{entry}” is retired, and stays so."
    if isinstance(entry, Skill):
        usual = {"xp_cost": usual_xp(entry.rank), "sp_cost": usual_sp(SkillKind(entry.kind))}
        for name, cost in usual.items():
            if getattr(entry, name) is None or (entry.pk is None and name not in draft.values):
                setattr(entry, name, cost)
    if isinstance(entry, Equipment) and entry.damage and not entry.affinity:
        talent, sort = _likely_affinity(entry)
        entry.affinity = talent.value
        yield (
            f"{draft.place('')}: “{entry}” has damage but no affinity, so as {sort} weapon it "
            f"gets {talent.label}. Give an affinity to choose another Talent."
        )


def _likely_affinity(weapon: Equipment) -> tuple[Talent, str]:
    if weapon.damage_type == DamageType.ARCANE:
        return Talent.SPARK, "an Arcane"
    if weapon.range != Distance.MELEE:
        return Talent.FOCUS, "a ranged"
    return Talent.MUSCLE, "a melee"

"""Whether the entries of Proscenium keep the rules, and whether their effects can work."""

from collections.abc import Iterator

from rules.checks.d20.people import lead_faults, npc_faults, species_faults
from rules.checks.d20.tree import check_tree
from rules.checks.d20.usables import equipment_faults, skill_faults, usable_faults
from rules.checks.problem import Fault, Problem, Related
from rules.models import EffectEntry, Entry, Pack
from rules.models.d20 import Equipment, NpcTemplate, ReadyMadeLead, Skill, Species, UsableEntry
from rules.resolvers.d20 import gear
from rules.resolvers.effects import EffectRow, When
from rules.resolvers.effects.terms import USES
from rules.resolvers.effects.verbs import d20 as verbs

PEOPLE = (Species, NpcTemplate, ReadyMadeLead)


def own_faults(
    entry: Entry, rows: tuple[EffectRow, ...], related: Related, references: bool
) -> Iterator[Fault]:
    match entry:
        case Skill():
            yield from usable_faults(entry, rows)
            yield from skill_faults(entry, rows)
        case Equipment():
            yield from usable_faults(entry, rows)
            yield from equipment_faults(entry, rows)
        case Species():
            yield from species_faults(related)
        case NpcTemplate():
            yield from npc_faults(related)
        case ReadyMadeLead():
            yield from lead_faults(entry, related)


def check_between(pack: Pack) -> list[Problem]:
    return check_tree(pack)


def idle_reasons(entry: EffectEntry, row: EffectRow) -> Iterator[Fault]:
    if isinstance(row.do, verbs.Move) and row.do.way in (verbs.Way.APPROACH, verbs.Way.PULL):
        yield from _in_melee_already(entry, row)


def _in_melee_already(entry: EffectEntry, row: EffectRow) -> Iterator[Fault]:
    if sum(isinstance(each.do, verbs.Move) for each in entry.rows) > 1:
        return  # Another row may have parted the two.
    if row.when in USES and isinstance(entry, UsableEntry) and entry.range == gear.Distance.MELEE:
        yield "range", "the target is in Melee with me already. Give it a longer range"
    if row.when in (When.I_HIT, When.MISSED) and row.only_if.reach is gear.Reach.MELEE:
        yield "effects", "after a melee attack we are in Melee already"

"""Effects that fit their holder, yet can never do anything as the entry is written.

They harm nothing, so a pack file may hold them. Only an author who writes a new one is refused.
"""

from collections.abc import Iterator

from rules.checks.problem import Fault
from rules.models import EffectEntry
from rules.models.d12 import D12Condition, NpcAttack, NpcPart, Tactic
from rules.models.d20 import UsableEntry
from rules.resolvers.d12.moments import Occasion, occasion
from rules.resolvers.d12.terms import Aim, Reach
from rules.resolvers.d20 import gear
from rules.resolvers.effects import EffectRow, To, When
from rules.resolvers.effects.terms import USES
from rules.resolvers.effects.verbs import d12
from rules.resolvers.effects.verbs import d20 as verbs


def idle_faults(entry: object) -> list[Fault]:
    """Of an entry, or a part of an NPC, that passes every other check."""
    if not isinstance(entry, EffectEntry | NpcPart):
        return []
    return [
        (field, f"Effect {number} would do nothing: {reason}.")
        for number, row in enumerate(entry.rows, 1)
        for field, reason in _reasons(entry, row)
    ]


def _reasons(entry: EffectEntry | NpcPart, row: EffectRow) -> Iterator[Fault]:
    match row.do:
        case d12.Move() if isinstance(entry, Tactic | NpcAttack) and entry.reach == Reach.ZONE:
            yield "reach", "the target is in my Zone already. Give it a longer reach"
        case d12.ApplyCondition(condition=uuid) if _falls_on_npcs(entry, row):
            pack = entry.npc.pack_id if isinstance(entry, NpcPart) else entry.pack_id
            for condition in D12Condition.objects.filter(pack=pack, uuid=uuid):
                if {occasion(each) for each in condition.rows} == {Occasion.CHANCE}:
                    yield "effects", f"{condition} touches only Chance, and NPCs roll none"
        case verbs.Move(way=verbs.Way.APPROACH | verbs.Way.PULL):
            yield from _in_melee_already(entry, row)


def _falls_on_npcs(entry: EffectEntry | NpcPart, row: EffectRow) -> bool:
    if row.to is To.TARGETS:
        return isinstance(entry, Tactic) and Aim(entry.target).is_hostile
    return (row.to is To.ZONE_ENEMIES) != isinstance(entry, NpcPart)


def _in_melee_already(entry: EffectEntry | NpcPart, row: EffectRow) -> Iterator[Fault]:
    if sum(isinstance(each.do, verbs.Move) for each in entry.rows) > 1:
        return  # Another row may have parted the two.
    if row.when in USES and isinstance(entry, UsableEntry) and entry.range == gear.Distance.MELEE:
        yield "range", "the target is in Melee with me already. Give it a longer range"
    if row.when in (When.I_HIT, When.MISSED) and row.only_if.reach is gear.Reach.MELEE:
        yield "effects", "after a melee attack we are in Melee already"

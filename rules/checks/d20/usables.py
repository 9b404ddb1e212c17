"""Whether a Skill or an item could work as written."""

from collections.abc import Iterator

from rules.checks.problem import Fault
from rules.models.d20 import Equipment, Skill, UsableEntry
from rules.resolvers.d20.methods import SkillKind
from rules.resolvers.effects import EffectRow, RollKind, To, When
from rules.resolvers.effects.d20.usable import Aim
from rules.resolvers.effects.verbs.d20 import FreeAttack, Move, SpendItem
from rules.resolvers.effects.verbs.d20.base import EVENTS

Rows = tuple[EffectRow, ...]


def usable_faults(entry: UsableEntry, rows: Rows) -> Iterator[Fault]:
    if entry.limit and not entry.limit_per:
        yield "limit_per", "A use limit needs a period, such as once per Scene."
    if entry.limit_per and not entry.limit:
        yield "limit", "Say how many uses the period allows, or clear the period."
    if entry.most_targets > 1 and not Aim(entry.target).is_chosen:
        yield (
            "most_targets",
            "Only chosen targets have a number. Set it to 1, or change the target.",
        )
    yield from _roll_faults(entry)
    for number, row in enumerate(rows, 1):
        if fault := _row_fault(entry, row):
            yield "effects", f"Effect {number} {fault}."


def _roll_faults(entry: UsableEntry) -> Iterator[Fault]:
    needs_talent = entry.roll not in ("", RollKind.FATE)
    if needs_talent and not entry.roll_talent:
        yield "roll_talent", "Choose the Talent that is rolled."
    if entry.roll_talent and not needs_talent:
        yield "roll_talent", "Only a Talent roll, an attack or a Contest uses a Talent."
    if entry.roll_challenge and entry.roll != RollKind.TALENT:
        yield "roll_challenge", "Only a Talent roll has a Challenge. An attack meets a Defense."
    if entry.roll == RollKind.ATTACK and entry.target in (Aim.SELF, Aim.ALLY, Aim.ALL_ALLIES):
        yield "target", "An attack needs enemies, or anyone, as its target."
    one_opponent = entry.target in (Aim.ENEMY, Aim.ANYONE) and entry.most_targets == 1
    if entry.roll == RollKind.CONTEST and not one_opponent:
        yield "target", "A Contest needs one chosen opponent as its target."


def _row_fault(entry: UsableEntry, row: EffectRow) -> str:
    if row.when in (When.ON_SUCCESS, When.ON_MISHAP) and not entry.roll:
        return f"happens “{row.when.label}”, but there is no roll. Choose one"
    if row.to is not To.TARGETS or row.when is When.I_HIT:
        return ""
    if entry.target == Aim.SELF:
        return "acts on each target, but the target is “Me”. Choose who can be targeted"
    one_target = Aim(entry.target).is_chosen and entry.most_targets == 1
    if isinstance(row.do, Move) and row.do.way.moves_me and not one_target:
        return "moves me toward or away from the target, so it needs one chosen target"
    if isinstance(row.do, FreeAttack) and entry.target in (Aim.ALLY, Aim.ALL_ALLIES):
        return "attacks each target, but the targets are allies"
    return ""


def skill_faults(skill: Skill, rows: Rows) -> Iterator[Fault]:
    if skill.method and not skill.rank:
        yield "rank", "A Skill in a Method needs a Rank."
    if skill.rank and not skill.method:
        yield "method", "A Skill with a Rank needs a Method. An Ability has neither."
    if bool(skill.requires_talent) != bool(skill.requires_prowess):
        missing = "requires_prowess" if skill.requires_talent else "requires_talent"
        yield missing, "A Prowess prerequisite needs both a Talent and a Prowess."
    triggered = any(row.when in EVENTS for row in rows)
    if skill.kind == SkillKind.CUE and rows and not triggered:
        yield "effects", "This Cue has no trigger. Add an effect that says when it is offered."
    if skill.kind == SkillKind.TRAIT:
        yield from _trait_faults(skill, rows_are_all_passive=bool(rows) and not triggered)


def _trait_faults(skill: Skill, *, rows_are_all_passive: bool) -> Iterator[Fault]:
    if skill.sp_cost:
        yield "sp_cost", "A Trait is always on, so it has no SP cost. Set 0, or make it an Action."
    if skill.roll:
        yield "roll", "A Trait is never used, so it has no roll."
    if skill.target != Aim.SELF:
        yield "target", "A Trait is never used, so its target is “Me”."
    if skill.limit and rows_are_all_passive:
        yield "limit", "This Trait's effects are always on, so a use limit has nothing to count."


def equipment_faults(item: Equipment, rows: Rows) -> Iterator[Fault]:
    if item.damage and not item.affinity:
        yield "affinity", "A weapon needs an Affinity: the Talent that attacks with it."
    if item.damage and not item.hands:
        yield "hands", "A weapon is wielded, so it needs one hand or two."
    for number, row in enumerate(rows, 1):
        if row.when is When.WIELDED and not item.hands:
            yield "effects", f"Effect {number} works while wielded, but this item takes no hands."
        if isinstance(row.do, SpendItem) and not item.uses:
            yield "uses", f"Effect {number} spends a use, so say how many uses the item has."
        if row.only_if.this_item and not (item.hands or item.roll):
            yield "effects", f"Effect {number} needs a roll with this item, which makes none."

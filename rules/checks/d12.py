"""Whether the entries of Three Phases keep the rules, and whether their effects can work."""

from collections.abc import Iterator, Sequence

from rules import limits
from rules.checks.problem import Fault, Related
from rules.models.d12 import NpcAttack, NpcPart, Tactic
from rules.resolvers.d12.terms import (
    STARTING_BONUS_TACTICS,
    STARTING_SKILLS,
    STARTING_TACTICS,
    Aim,
    Spread,
)
from rules.resolvers.effects import EffectRow, To
from rules.resolvers.effects.verbs import d12


def tactic_faults(tactic: Tactic, rows: Sequence[EffectRow]) -> Iterator[Fault]:
    for number, row in enumerate(rows, 1):
        if row.to is To.TARGETS and (need := _aim_needed(row, Aim(tactic.target))):
            yield "target", f"Effect {number}, “{row.do.label}”, needs {need}."


def _aim_needed(row: EffectRow, aim: Aim) -> str:
    match row.do:
        case d12.PreventAttack() | d12.ExploitWeakness() if aim is not Aim.ENEMY:
            return "one enemy as its target"
        case d12.RevealWeakness() if not aim.is_hostile:
            return "enemies as its targets"
        case d12.ChanceRolled() if aim.is_hostile:
            return "allies as its targets, since NPCs roll no Chance"
        case d12.Move(way=d12.Way.JOIN) if not aim.is_chosen:
            return "one ally or one enemy as its target"
        case d12.Move() if aim is Aim.SELF:
            return "someone else as its target"
    return ""


def attack_faults(attack: NpcAttack, rows: Sequence[EffectRow]) -> Iterator[Fault]:
    for number, row in enumerate(rows, 1):
        if row.do == d12.Move(d12.Way.JOIN) and attack.target != Spread.ONE:
            yield "target", f"Effect {number}, “{row.do.label}”, needs one enemy as its target."


def check_part_names(parts: Sequence[NpcPart]) -> Iterator[tuple[int, Fault]]:
    """Of one NPC's Attacks, or of its Weaknesses. Each fault comes with its part's index."""
    seen = set()
    for index, part in enumerate(parts):
        if part.name in seen:
            yield index, ("name", f"Another {part._meta.verbose_name} has this name.")
        if index == limits.NPC_PARTS:
            yield index, ("name", f"An NPC has at most {index} {part._meta.verbose_name_plural}.")
        seen.add(part.name)


def clashes(related: Related) -> Iterator[tuple[NpcPart, Fault]]:
    """What is wrong between the Attacks and Weaknesses of one NPC."""
    for parts in (related["attacks"], related["weaknesses"]):
        yield from ((parts[index], fault) for index, fault in check_part_names(parts))
    attacks = {"", *(attack.name for attack in related["attacks"])}
    for weakness in related["weaknesses"]:
        if weakness.provokes not in attacks:
            yield weakness, ("provokes", f"This NPC has no Attack “{weakness.provokes}”.")


def character_faults(related: Related) -> Iterator[Fault]:
    if len(related["skills"]) > STARTING_SKILLS:
        yield "skills", f"A new Character has at most {STARTING_SKILLS} Skills."
    bonus = sum(tactic.bonus for tactic in related["tactics"])
    plain = STARTING_TACTICS - STARTING_BONUS_TACTICS
    if bonus > STARTING_BONUS_TACTICS or len(related["tactics"]) - bonus > plain:
        most = f"{plain} Tactics and {STARTING_BONUS_TACTICS} Bonus Tactic"
        yield "tactics", f"A new Character has at most {most}."

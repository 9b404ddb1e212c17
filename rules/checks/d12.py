"""Whether the entries of Three Phases keep the rules, and whether their effects can work."""

from collections.abc import Iterator, Sequence

from rules import limits
from rules.checks.fields import dangling, field_faults
from rules.checks.problem import Fault, Problem, Related
from rules.models import EffectEntry, Entry, Pack
from rules.models.d12 import D12Condition, Npc, NpcAttack, NpcPart, ReadyMadeCharacter, Tactic
from rules.resolvers import effects
from rules.resolvers.d12.moments import Occasion, occasion
from rules.resolvers.d12.terms import (
    STARTING_BONUS_TACTICS,
    STARTING_SKILLS,
    STARTING_TACTICS,
    Aim,
    Reach,
    Spread,
)
from rules.resolvers.effects import EffectRow, To
from rules.resolvers.effects.verbs import d12

PEOPLE = (ReadyMadeCharacter,)


def own_faults(
    entry: Entry, rows: Sequence[EffectRow], related: Related, references: bool
) -> Iterator[Fault]:
    match entry:
        case Tactic():
            yield from _tactic_faults(entry, rows)
        case ReadyMadeCharacter():
            yield from _character_faults(related)
        case Npc():
            yield from _part_faults(entry, related, references)


def check_between(pack: Pack) -> list[Problem]:
    """No rule of this game spans several entries."""
    return []


def check_part(part: NpcPart, npc: Npc, *, references: bool = True) -> list[Fault]:
    """Check one Attack or Weakness by itself."""
    if faults := list(field_faults(part)):
        return faults
    try:
        rows = part.rows
    except effects.EffectError as error:
        return [("effects", str(error))]
    if references:
        faults += [("effects", fault) for fault in dangling(npc, rows)]
    if isinstance(part, NpcAttack):
        faults += _attack_faults(part, rows)
    return faults


def _part_faults(npc: Npc, related: Related, references: bool) -> Iterator[Fault]:
    """The faults of an NPC's parts, each reported under `attacks` or `weaknesses`."""
    found = list(_clashes(related))
    for part in (part for name in npc.PARTS for part in related[name]):
        found += [(part, fault) for fault in check_part(part, npc, references=references)]
    for part, (field, message) in found:
        place = f"{part._meta.verbose_name} “{part}”, {field}"
        yield str(part._meta.default_related_name), f"{place}: {message}"


def _tactic_faults(tactic: Tactic, rows: Sequence[EffectRow]) -> Iterator[Fault]:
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


def _attack_faults(attack: NpcAttack, rows: Sequence[EffectRow]) -> Iterator[Fault]:
    for number, row in enumerate(rows, 1):
        if row.do == d12.Move(d12.Way.JOIN) and attack.target != Spread.ONE:
            yield "target", f"Effect {number}, “{row.do.label}”, needs one enemy as its target."


def check_part_names(parts: Sequence[NpcPart]) -> Iterator[tuple[int, Fault]]:
    """Check an NPC's Attacks, or its Weaknesses, as a list. Each fault has its part's index."""
    seen = set()
    for index, part in enumerate(parts):
        if part.name in seen:
            yield index, ("name", f"Another {part._meta.verbose_name} has this name.")
        if index == limits.NPC_PARTS:
            yield index, ("name", f"An NPC has at most {index} {part._meta.verbose_name_plural}.")
        seen.add(part.name)


def _clashes(related: Related) -> Iterator[tuple[NpcPart, Fault]]:
    """What is wrong between the Attacks and Weaknesses of one NPC."""
    for parts in (related["attacks"], related["weaknesses"]):
        yield from ((parts[index], fault) for index, fault in check_part_names(parts))
    attacks = {"", *(attack.name for attack in related["attacks"])}
    for weakness in related["weaknesses"]:
        if weakness.provokes not in attacks:
            yield weakness, ("provokes", f"This NPC has no Attack “{weakness.provokes}”.")


def _character_faults(related: Related) -> Iterator[Fault]:
    if len(related["skills"]) > STARTING_SKILLS:
        yield "skills", f"A new Character has at most {STARTING_SKILLS} Skills."
    bonus = sum(tactic.bonus for tactic in related["tactics"])
    plain = STARTING_TACTICS - STARTING_BONUS_TACTICS
    if bonus > STARTING_BONUS_TACTICS or len(related["tactics"]) - bonus > plain:
        most = f"{plain} Tactics and {STARTING_BONUS_TACTICS} Bonus Tactic"
        yield "tactics", f"A new Character has at most {most}."


def idle_reasons(entry: EffectEntry | NpcPart, row: EffectRow) -> Iterator[Fault]:
    match row.do:
        case d12.Move() if isinstance(entry, Tactic | NpcAttack) and entry.reach == Reach.ZONE:
            yield "reach", "the target is in my Zone already. Give it a longer reach"
        case d12.ApplyCondition(condition=uuid) if _falls_on_npcs(entry, row):
            pack = entry.npc.pack_id if isinstance(entry, NpcPart) else entry.pack_id
            for condition in D12Condition.objects.filter(pack=pack, uuid=uuid):
                if {occasion(each) for each in condition.rows} == {Occasion.CHANCE}:
                    yield "effects", f"{condition} touches only Chance, and NPCs roll none"


def _falls_on_npcs(entry: EffectEntry | NpcPart, row: EffectRow) -> bool:
    if row.to is To.TARGETS:
        return isinstance(entry, Tactic) and Aim(entry.target).is_hostile
    on_enemies = row.to is To.ZONE_ENEMIES
    return not on_enemies if isinstance(entry, NpcPart) else on_enemies

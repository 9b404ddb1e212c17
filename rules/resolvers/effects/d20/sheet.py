"""What passive effects add to a sheet. Find grants first, since a granted Trait is a Source too."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from rules.resolvers.d20.modifiers import modified_prowess
from rules.resolvers.d20.stats import STARTING, Capacity
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects.ifs import Situation
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.sources import Figure, Source, passives
from rules.resolvers.effects.terms import When
from rules.resolvers.effects.verbs.base import Verb
from rules.resolvers.effects.verbs.d20 import (
    ChangeCapacity,
    ChangeXp,
    GrantCrafting,
    GrantSkill,
    ProwessVerb,
    SetDefense,
    SetProwess,
    ShiftDefense,
)
from rules.resolvers.wording import signed


@dataclass(frozen=True)
class Grant:
    skill: str  # A UUID in the Source's Pack.
    source: Source


def granted_skills(sources: Iterable[Source]) -> tuple[Grant, ...]:
    grants: dict[tuple[int | None, str], Grant] = {}
    for source, grant in passives(sources, GrantSkill):
        grants.setdefault((source.pack, grant.skill), Grant(grant.skill, source))
    return tuple(grants.values())


def crafting(sources: Iterable[Source]) -> tuple[str, ...]:
    """The names of whatever lets this Character craft; empty if nothing does."""
    return tuple(source.name for source, _ in passives(sources, GrantCrafting))


def capacities(
    sources: Collection[Source], base: Mapping[Capacity, int] | None = None
) -> dict[Capacity, Figure[int]]:
    """`base` replaces the book's starting numbers: a campaign's XP, an NPC's HP."""
    shifts = [(s.name, do.capacity, do.amount) for s, do in passives(sources, ChangeCapacity)]
    shifts += [(s.name, Capacity.XP, do.amount) for s, do in passives(sources, ChangeXp)]
    figures = {}
    for capacity, start in {**STARTING, **(base or {})}.items():
        mine = [(name, amount) for name, which, amount in shifts if which == capacity]
        total = start + sum(amount for _, amount in mine)
        reasons = [f"Base: {start}.", *(f"{name}: {signed(amount)}." for name, amount in mine)]
        if total < capacity.floor:
            reasons.append(f"Never below {capacity.floor}.")
        figures[capacity] = Figure(max(total, capacity.floor), tuple(reasons))
    return figures


def prowess(sources: Iterable[Source]) -> dict[Talent, Figure[Prowess]]:
    """For showing, and for prerequisites. Never roll from it: see `roll_effects`."""
    standing = (source for source in sources if not source.next_roll)
    found = list(passives(standing, ProwessVerb))
    figures = {}
    for talent in Talent:
        modifiers = tuple(do.modifier(source.name) for source, do in found if do.talent == talent)
        reasons = ("Base: Novice.", *(modifier.reason for modifier in modifiers))
        figures[talent] = Figure(modified_prowess(Prowess.NOVICE, modifiers), reasons)
    return figures


def defense(sources: Collection[Source], attack: Situation | None = None) -> Figure[Challenge]:
    """Novice, then the best "set", then shifts. Give the attack to count the rows with an IF."""
    level = Challenge.NOVICE
    reasons = ["Base: Novice."]
    for source, setting in passives(sources, SetDefense, attack):
        level = max(level, setting.challenge)
        reasons.append(f"{source.name}: Defense {setting.challenge.label}.")
    shifts = list(passives(sources, ShiftDefense, attack))
    reasons += [f"{source.name}: Defense {signed(do.amount)}." for source, do in shifts]
    return Figure(level.shifted(sum(do.amount for _, do in shifts)), tuple(reasons))


def innate_rows(
    prowess: Mapping[Talent, Prowess], defense: Challenge = Challenge.NOVICE
) -> tuple[EffectRow, ...]:
    """What a Species or an NPC simply has, as rows, so that it is counted like everything else."""
    verbs: list[Verb] = [
        SetProwess(talent, level) for talent, level in prowess.items() if level > Prowess.NOVICE
    ]
    if defense > Challenge.NOVICE:
        verbs.append(SetDefense(defense))
    return tuple(EffectRow(When.ALWAYS, each) for each in verbs)

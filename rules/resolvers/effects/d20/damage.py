"""Damage after the attacker's rows, then after the defender's."""

from collections.abc import Iterable

from rules.resolvers.effects.ifs import Situation
from rules.resolvers.effects.sources import Figure, Source, passives
from rules.resolvers.effects.terms import ATTACKS
from rules.resolvers.effects.verbs.d20 import DamageDealt, DamageTaken
from rules.resolvers.wording import signed


def damage_dealt(amount: int, sources: Iterable[Source], situation: Situation) -> Figure[int]:
    """Only an attack's Damage changes. Call it once per attack, however many rows deal Damage."""
    if situation.roll not in ATTACKS:
        return Figure(amount)
    return _adjusted(amount, passives(sources, DamageDealt, situation))


def damage_taken(amount: int, sources: Iterable[Source], situation: Situation) -> Figure[int]:
    """Damage from any source. 0 stays 0, whatever the modifiers."""
    if amount <= 0:
        return Figure(0)
    return _adjusted(amount, passives(sources, DamageTaken, situation))


def _adjusted(
    amount: int, found: Iterable[tuple[Source, DamageDealt | DamageTaken]]
) -> Figure[int]:
    reasons = []
    for source, do in found:
        amount += do.amount
        reasons.append(f"{source.name}: {signed(do.amount)} Damage.")
    return Figure(max(0, amount), tuple(reasons))

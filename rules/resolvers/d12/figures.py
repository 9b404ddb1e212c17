"""Presence and the Harm limit, each with the reasons for it."""

from collections.abc import Iterable

from rules.resolvers.effects.sources import Figure, Source, passives
from rules.resolvers.effects.verbs.d12 import AmountVerb, HarmLimit, Presence
from rules.resolvers.wording import signed


def presence(base: int, label: str, sources: Iterable[Source]) -> Figure[int]:
    """`base` is the weapon's Presence, or an NPC's own; `label` names it, as in "Spear"."""
    return shifted(Figure(base, (f"{label}: {base}.",)), sources, Presence)


def harm_limit(base: int, sources: Iterable[Source]) -> Figure[int]:
    return shifted(Figure(base, (f"Base: {base}.",)), sources, HarmLimit, floor=1)


def shifted(
    start: Figure[int],
    sources: Iterable[Source],
    verb: type[AmountVerb],
    unit: str = "",
    floor: int = 0,
) -> Figure[int]:
    found = list(passives(sources, verb))
    total = start.value + sum(do.amount for _, do in found)
    reasons = [f"{source.name}: {signed(do.amount)}{unit}." for source, do in found]
    if total < floor:
        reasons.append(f"Never below {floor}.")
    return Figure(max(total, floor), (*start.reasons, *reasons))

"""What a Character's rows do to a roll that is about to be made."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.resolvers.d20.modifiers import Modifier
from rules.resolvers.effects.ifs import Situation
from rules.resolvers.effects.rows import EffectRow
from rules.resolvers.effects.sources import Source, live_rows, passives
from rules.resolvers.effects.terms import ATTACKS, PASSIVE, When
from rules.resolvers.effects.verbs.d20 import DamageDealt, RollVerb


@dataclass(frozen=True)
class Tick:
    key: str
    source: str
    label: str


@dataclass(frozen=True)
class RollEffects:
    modifiers: tuple[Modifier, ...]
    ticks: tuple[Tick, ...]  # The boxes to offer, ticked or not.
    used_up: frozenset[str]  # Keys of "next matching roll" Sources. Work out Damage first.


def roll_effects(sources: Collection[Source], situation: Situation) -> RollEffects:
    """Roll from `Prowess.NOVICE` with these modifiers, never from the sheet's Prowess.

    The modifiers include every Prowess row, even innate ones. That way all the "sets" come before
    all the shifts, and nothing counts twice.
    """
    modifiers = tuple(
        do.modifier(source.name)
        for source, do in passives(sources, RollVerb, situation)
        if do.suits(situation)
    )

    def may_be_ticked(source: Source, row: EffectRow) -> bool:
        could_hold = row.only_if.before_dice().holds(situation, item=source.item, ticked=True)
        return bool(row.only_if.applies) and could_hold and _bears_on(row, situation)

    def is_used_up(source: Source, row: EffectRow) -> bool:
        return source.next_roll and _bears_on(row, situation) and source.meets(row, situation)

    ticks = {
        source.tick(row): Tick(source.tick(row), source.name, row.only_if.applies)
        for source, _, row in live_rows(sources, may_be_ticked)
    }
    used_up = frozenset(source.key for source, _, _ in live_rows(sources, is_used_up))
    return RollEffects(modifiers, tuple(ticks.values()), used_up)


def _bears_on(row: EffectRow, situation: Situation) -> bool:
    if isinstance(row.do, RollVerb):
        return row.when in PASSIVE and row.do.suits(situation)
    if isinstance(row.do, DamageDealt):
        return row.when in PASSIVE and situation.roll in ATTACKS
    return row.when is When.AFTER_ROLL or (row.when is When.I_HIT and situation.roll in ATTACKS)

"""Verbs of Damage and recovery. None lets a Tweak or Temper add to the Damage that others take."""

from dataclasses import replace
from typing import Annotated, ClassVar

from rules.resolvers.d20.gear import DamageType
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.effects.fields import choice, number
from rules.resolvers.effects.terms import ATTACKS, RECOVERY, Lasts, To, When
from rules.resolvers.effects.verbs.base import Holder, verb
from rules.resolvers.effects.verbs.d20.base import (
    ANY_HOLDER,
    PEOPLE,
    SETTLED,
    SPANS,
    D20Holder,
    D20Modifier,
    D20Verb,
)
from rules.resolvers.effects.words import Words, more_or_less

_FRIENDS = PEOPLE - {To.ATTACKER, To.ENEMIES}
_VICTIMS = PEOPLE - {To.ALLY, To.ALLIES, To.COMPANIONS}


def _spare_others(targets: frozenset[To], holder: Holder) -> frozenset[To]:
    return targets & {To.SELF} if holder is D20Holder.TWEAK else targets


@verb("deal_damage", "Deal Damage")
class DealDamage(D20Verb):
    amount: Annotated[int, number("Damage", 1, 50)]
    damage_type: Annotated[DamageType, choice("Type", DamageType, default=DamageType.PHYSICAL)]
    targets = _VICTIMS
    helps = -1

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        return _spare_others(super().targets_for(holder, when), holder)

    def phrase(self, words: Words) -> str:
        return f"{words.does('take')} {self.amount} {self.damage_type.label} Damage"


@verb("damage_dealt", "Change the Damage that attacks deal")
class DamageDealt(D20Modifier):
    amount: Annotated[int, number("Change", -20, 20)]
    holders = ANY_HOLDER - {D20Holder.TWEAK}
    durations = (Lasts.NEXT_ROLL, *SPANS)
    ifs = ("roll", "talent", "reach", "damage_type", "this_item", "applies")
    rolls = ATTACKS

    def phrase(self, words: Words) -> str:
        return f"{words.does('deal')} {more_or_less(self.amount)} Damage on {words.rolls('attack')}"


@verb("damage_taken", "Change the Damage taken")
class DamageTaken(D20Modifier):
    amount: Annotated[int, number("Change", -20, 20)]
    ifs = ("reach", "damage_type")
    mid_attack = {When.HIT: To.SELF, When.ALLY_HIT: To.ALLY}
    helps = -1

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        return _spare_others(super().targets_for(holder, when), holder)

    def phrase(self, words: Words) -> str:
        only_if = words.only_if
        takes = f"{words.does('take')} {more_or_less(self.amount)}"
        if only_if.damage_type and not words.mid_attack:
            takes += f" {only_if.damage_type.label}"
        if words.mid_attack or only_if.reach:
            untyped = replace(words, only_if=replace(only_if, damage_type=None))
            return f"{takes} Damage from {untyped.rolls()}"
        return f"{takes} Damage"


@verb("heal", "Heal")
class Heal(D20Verb):
    amount: Annotated[int, number("Damage removed", 1, 50)]
    triggers = SETTLED - {When.RESPITE}  # A Respite leaves nothing to heal.
    targets = _FRIENDS

    def phrase(self, words: Words) -> str:
        return f"{words.does('heal')} {self.amount} Damage"


class ChangePoints(D20Verb):
    """Add `delta` to the current SP or EP, staying between 0 and the maximum."""

    stat: ClassVar[Capacity]
    sign: ClassVar[int]
    amount: int

    @property
    def delta(self) -> int:
        return self.sign * self.amount

    def phrase(self, words: Words) -> str:
        does = words.does("regain" if self.sign > 0 else "lose")
        return f"{does} {self.amount} {self.stat.label}"


@verb("give_sp", "Give SP")
class GiveSp(ChangePoints):
    amount: Annotated[int, number("SP", 1, 10)]
    stat, sign = Capacity.SP, 1
    triggers = SETTLED - RECOVERY  # Both restore all SP anyway.
    targets = _FRIENDS


@verb("take_sp", "Take SP")
class TakeSp(ChangePoints):
    amount: Annotated[int, number("SP", 1, 10)]
    stat, sign = Capacity.SP, -1
    targets = _VICTIMS
    helps = -1


@verb("give_ep", "Give EP")
class GiveEp(ChangePoints):
    amount: Annotated[int, number("EP", 1, 5)]
    stat, sign = Capacity.EP, 1
    triggers = SETTLED - {When.RESPITE}
    targets = _FRIENDS


@verb("take_ep", "Take EP")
class TakeEp(ChangePoints):
    amount: Annotated[int, number("EP", 1, 5)]
    stat, sign = Capacity.EP, -1
    targets = _VICTIMS
    helps = -1

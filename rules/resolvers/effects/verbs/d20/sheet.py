"""Verbs that change what the sheet says."""

from typing import Annotated

from rules.resolvers.d20.stats import Capacity
from rules.resolvers.d20.terms import Challenge
from rules.resolvers.effects.fields import Field, FieldKind, choice, number
from rules.resolvers.effects.terms import PASSIVE, To, When
from rules.resolvers.effects.verbs.base import verb
from rules.resolvers.effects.verbs.d20.base import D20Holder, D20Modifier
from rules.resolvers.effects.words import Words, more_or_less, steps
from rules.resolvers.wording import signed

_COUNTED = {Capacity.SLOTS: "Inventory slot", Capacity.HANDS: "hand"}


@verb("capacity", "Change HP, SP, EP, slots or hands")
class ChangeCapacity(D20Modifier):
    capacity: Annotated[Capacity, choice("What", (c for c in Capacity if c is not Capacity.XP))]
    amount: Annotated[int, number("Change", -20, 20)]

    def phrase(self, words: Words) -> str:
        has = words.does("have", "has")
        if noun := _COUNTED.get(self.capacity):
            plural = "" if abs(self.amount) == 1 else "s"
            return f"{has} {more_or_less(self.amount, less='fewer')} {noun}{plural}"
        return f"{has} {signed(self.amount)} maximum {self.capacity.label}"


@verb("xp", "Change XP")
class ChangeXp(D20Modifier):
    """Only what is permanent may change XP, or Skills could be bought on loan."""

    amount: Annotated[int, number("Change", -20, 20)]
    holders = frozenset({D20Holder.TRAIT, D20Holder.SPECIES, D20Holder.BAGGAGE})
    triggers = PASSIVE

    def phrase(self, words: Words) -> str:
        return f"I have {signed(self.amount)} maximum XP"


class DefenseVerb(D20Modifier):
    ifs = ("reach", "damage_type")
    mid_attack = {When.ATTACKED: To.SELF, When.ALLY_ATTACKED: To.ALLY}

    def _phrase(self, words: Words, level: str) -> str:
        narrowed = words.mid_attack or words.only_if.reach or words.only_if.damage_type
        against = f" against {words.rolls()}" if narrowed else ""
        return f"{words.does('have', 'has')} a Defense Challenge {level}{against}"


@verb("set_defense", "Set the Defense Challenge")
class SetDefense(DefenseVerb):
    challenge: Annotated[Challenge, choice("Defense Challenge", list(Challenge)[1:])]

    def phrase(self, words: Words) -> str:
        return self._phrase(words, f"of at least {self.challenge.label}")


@verb("shift_defense", "Raise or lower the Defense Challenge")
class ShiftDefense(DefenseVerb):
    amount: Annotated[int, number("Steps", -3, 3)]

    def phrase(self, words: Words) -> str:
        return self._phrase(words, steps(self.amount))


@verb("grant_skill", "Grant a Skill")
class GrantSkill(D20Modifier):
    """Not for Skills, so one pass finds every grant. Not for Tweaks, which may not add Damage."""

    skill: Annotated[str, Field(FieldKind.SKILL, "Skill")]
    holders = frozenset({D20Holder.ITEM, D20Holder.SPECIES, D20Holder.CONDITION, D20Holder.BAGGAGE})
    triggers = PASSIVE

    def phrase(self, words: Words) -> str:
        return f"I have {words.name(self.skill, 'Skill')}"


@verb("grant_crafting", "Grant crafting")
class GrantCrafting(D20Modifier):
    holders = frozenset({D20Holder.TRAIT, D20Holder.ITEM, D20Holder.SPECIES})
    triggers = PASSIVE

    def phrase(self, words: Words) -> str:
        return "I can give other Characters' Equipment a Tweak and a Temper"

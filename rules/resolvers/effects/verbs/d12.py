"""Three Phases' holders and verbs. No verb has an IF: the GM judges the fiction."""

from typing import Annotated, ClassVar

from rules.resolvers.effects.fields import choice, number
from rules.resolvers.effects.terms import IN_MY_ZONE, Lasts, To, When
from rules.resolvers.effects.verbs import common
from rules.resolvers.effects.verbs.base import Holder, ModifierVerb, Verb, verb
from rules.resolvers.effects.words import Words, more_or_less
from rules.resolvers.terms import Term
from rules.resolvers.wording import signed


class D12Holder(Holder):
    WEAPON = "weapon", "a weapon", (When.ALWAYS, When.TURN_START, When.I_EXPLOIT)
    SKILL = "d12_skill", "a Skill", (When.ALWAYS, When.TURN_START, When.I_EXPLOIT)
    TACTIC = "tactic", "a Tactic", (When.ON_USE,)
    CONDITION = "d12_condition", "a condition", (When.ALWAYS, When.TURN_START)
    NPC_ATTACK = "npc_attack", "an Attack", (When.ON_USE,)
    WEAKNESS = "weakness", "a Weakness", (When.EXPLOITED,)

    @property
    def is_a_burden(self) -> bool:
        return self in (D12Holder.WEAKNESS, D12Holder.CONDITION)

    @property
    def is_an_attack(self) -> bool:
        return self is D12Holder.NPC_ATTACK


HOLDERS = D12Holder
SPANS = (Lasts.NEXT_TURN, Lasts.BATTLE, Lasts.REMOVED)
_ANY_HOLDER: frozenset[Holder] = frozenset(D12Holder)
_TRIGGERS = frozenset({When.ON_USE, When.TURN_START, When.EXPLOITED, When.I_EXPLOIT})
_ANYONE = IN_MY_ZONE | {To.SELF, To.TARGETS}
_OF_PLAYERS = frozenset({D12Holder.WEAPON, D12Holder.SKILL, D12Holder.TACTIC})
_OF_NPCS = frozenset({D12Holder.NPC_ATTACK, D12Holder.WEAKNESS})
_ME = frozenset({To.SELF})


class OneOffVerb(Verb):
    """Happens once, and is for the table to carry out."""

    holders = _ANY_HOLDER
    triggers = _TRIGGERS
    targets = _ANYONE


class AmountVerb(ModifierVerb):
    """Moves a number for as long as it is there."""

    holders = _ANY_HOLDER
    triggers = _TRIGGERS | {When.ALWAYS}
    targets = _ANYONE
    durations = SPANS
    amount: int


@verb("presence", "Change Presence")
class Presence(AmountVerb):
    amount: Annotated[int, number("Change", -12, 12)]

    def phrase(self, words: Words) -> str:
        return f"{words.does('have', 'has')} {signed(self.amount)} Presence"


@verb("harm_limit", "Change the Harm limit")
class HarmLimit(AmountVerb):
    """Only what is permanent may change it, so nobody goes Out because an effect ran out."""

    amount: Annotated[int, number("Change", -20, 20)]
    holders = frozenset({D12Holder.WEAPON, D12Holder.SKILL})
    triggers = frozenset({When.ALWAYS})

    def phrase(self, words: Words) -> str:
        return f"I have {signed(self.amount)} to my Harm limit"


@verb("attack_bonus", "Give an Attack bonus")
class AttackBonus(AmountVerb):
    """Counts before the Attack is split, and never makes anyone a harder target."""

    amount: Annotated[int, number("Change", -12, 12)]

    def phrase(self, words: Words) -> str:
        return f"{words.does('have', 'has')} {signed(self.amount)} Attack"


@verb("harm_dealt", "Change the Harm dealt to each enemy")
class HarmDealt(AmountVerb):
    """Counts after the split, once for each enemy."""

    amount: Annotated[int, number("Change", -12, 12)]

    def phrase(self, words: Words) -> str:
        return f"{words.does('deal')} {more_or_less(self.amount)} Harm to each enemy Attacked"


@verb("harm_taken", "Change the Harm taken")
class HarmTaken(AmountVerb):
    amount: Annotated[int, number("Change", -12, 12)]
    helps = -1

    def phrase(self, words: Words) -> str:
        return f"{words.does('take')} {more_or_less(self.amount)} Harm from each Attack"


@verb("chance", "Add to or take from Chance rolls")
class ChanceRolled(AmountVerb):
    """Unspent Chance lapses, so what is given to others, or taken, acts on their next roll."""

    amount: Annotated[int, number("Change", -6, 6)]

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        npcs = {To.SELF, To.ZONE_ALLIES} if holder in _OF_NPCS else {To.ZONE_ENEMIES}
        return super().targets_for(holder, when) - npcs

    def phrase(self, words: Words) -> str:
        return f"{words.does('roll')} {more_or_less(self.amount)} Chance"


class Edge(ModifierVerb):
    holders = frozenset({D12Holder.CONDITION})
    triggers = frozenset({When.ALWAYS})
    targets = _ME


@verb("advantage", "Have advantage")
class Advantage(Edge):
    def phrase(self, words: Words) -> str:
        return "I have advantage on my next Chance roll, which ends this condition"


@verb("disadvantage", "Be at a disadvantage")
class Disadvantage(Edge):
    def phrase(self, words: Words) -> str:
        return "I roll Chance at a disadvantage"


@verb("deal_harm", "Deal Harm")
class DealHarm(OneOffVerb):
    """It is no Attack, so nothing raises or lowers it."""

    amount: Annotated[int, number("Harm", 1, 30)]
    helps = -1

    def phrase(self, words: Words) -> str:
        return f"{words.does('take')} {self.amount} Harm"


@verb("heal", "Heal Harm")
class Heal(OneOffVerb):
    amount: Annotated[int, number("Harm removed", 1, 30)]
    targets = _ANYONE - {To.ZONE_ENEMIES}

    def phrase(self, words: Words) -> str:
        return f"{words.does('heal')} {self.amount} Harm"


@verb("give_chance", "Gain Chance now")
class GiveChance(OneOffVerb):
    amount: Annotated[int, number("Chance", 1, 12)]
    holders = _OF_PLAYERS
    triggers = frozenset({When.ON_USE, When.I_EXPLOIT})
    targets = _ME

    def phrase(self, words: Words) -> str:
        return f"I gain {self.amount} Chance"


class Way(Term):
    JOIN = "join", "I move to their Zone"
    PULL = "pull", "They move to my Zone"


@verb("move", "Move me or the target")
class Move(OneOffVerb):
    """It is not anyone's Move for the round, and needs no link."""

    way: Annotated[Way, choice("Who moves", Way)]
    targets = frozenset({To.TARGETS})

    def phrase(self, words: Words) -> str:
        if self.way is Way.JOIN:
            return "I move to the target's Zone"
        return f"{words.does('move')} to my Zone"


@verb("extra_move", "Allow one more Move")
class ExtraMove(OneOffVerb):
    holders = _OF_PLAYERS
    targets = _ME

    def phrase(self, words: Words) -> str:
        return "I may Move once more this turn"


@verb("apply_condition", "Apply a condition")
class ApplyCondition(common.ApplyCondition, OneOffVerb):
    holders = _ANY_HOLDER - {D12Holder.CONDITION}
    durations = SPANS


@verb("remove_condition", "Remove a condition")
class RemoveCondition(common.RemoveCondition, OneOffVerb):
    holders = ApplyCondition.holders


class AgainstAnNpc(OneOffVerb):
    holders = frozenset({D12Holder.TACTIC})
    targets = frozenset({To.TARGETS})
    says: ClassVar[str]

    def phrase(self, words: Words) -> str:
        return self.says


@verb("reveal_weakness", "Reveal a Weakness")
class RevealWeakness(AgainstAnNpc):
    says = "I reveal one hidden Weakness of each target"


@verb("exploit_weakness", "Exploit a Weakness")
class ExploitWeakness(AgainstAnNpc):
    says = "I exploit a revealed Weakness of the target, with no Task"


@verb("prevent_attack", "Prevent an Attack")
class PreventAttack(AgainstAnNpc):
    """The Tactic is then used only as an NPC winds up, and its other rows need a right guess."""

    says = "I describe the Attack that the target is winding up, and prevent it if I am right"


@verb("remind", "Remind the GM")
class Remind(common.Remind, OneOffVerb):
    pass

"""The pieces from which a verb builds its English."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.resolvers.d20.gear import Distance
from rules.resolvers.effects.ifs import If
from rules.resolvers.effects.terms import AREAS, ATTACKS, Lasts, RollKind, To
from rules.resolvers.wording import counted

_WITHIN = {
    Distance.MELEE: "in Melee with me",
    Distance.NEARBY: "Nearby or closer",
    Distance.IN_RANGE: "In Range or closer",
    Distance.DISTANT: "at any Distance",
}


@dataclass(frozen=True)
class Words:
    """Sentences are in the holder's voice: "I" is whoever has the Skill, item or condition."""

    to: To
    within: Distance | None
    only_if: If
    lasts: Lasts
    mid_attack: bool
    names: Mapping[str, str]

    @property
    def whom(self) -> str:
        words = self.to.label[0].lower() + self.to.label[1:]
        if self.to in AREAS and self.within:
            return words.replace("within…", _WITHIN[self.within])
        return words

    def does(self, verb: str, third_person: str = "") -> str:
        """The subject with its verb: "I roll", or "each target rolls"."""
        return f"I {verb}" if self.to is To.SELF else f"{self.whom} {third_person or verb + 's'}"

    def name(self, reference: str, kind: str) -> str:
        return self.names.get(reference, f"a missing {kind}")

    def rolls(self, noun: str = "roll") -> str:
        """What a modifier applies to: "ranged attacks", "the next Charm roll", "that attack"."""
        if self.mid_attack:
            return "that attack"
        if self.lasts is Lasts.NEXT_ROLL:
            return f"the next {roll_phrase(self.only_if, noun)}"
        # A bare "on rolls" reads as if a word were missing.
        scope = roll_phrase(self.only_if, noun, plural=True)
        return scope.replace("rolls", "every roll", 1) if scope.startswith("rolls") else scope


def roll_phrase(only_if: If, noun: str, *, plural: bool = False) -> str:
    if only_if.roll in ATTACKS or only_if.reach or only_if.damage_type:
        noun = "Basic Attack" if only_if.roll is RollKind.BASIC_ATTACK else "attack"
    elif only_if.roll:
        noun = only_if.roll.label
    words = (
        only_if.reach,
        only_if.damage_type and only_if.damage_type.label,
        only_if.talent and only_if.talent.label,
        f"{noun}s" if plural else noun,
        "with this item" if only_if.this_item else "",
        only_if.applies and f"when {only_if.applies.removeprefix('when ').rstrip('.')}",
    )
    return " ".join(word for word in words if word)


def more_or_less(amount: int, more: str = "more", less: str = "less") -> str:
    return f"{abs(amount)} {more if amount > 0 else less}"


def steps(amount: int) -> str:
    return f"{counted(abs(amount), 'step')} {'higher' if amount > 0 else 'lower'}"

"""Verbs that turn a dial on a roll."""

from typing import Annotated, ClassVar

from rules.resolvers.d20.modifiers import Dial, Modifier
from rules.resolvers.d20.terms import Prowess, Talent
from rules.resolvers.effects.fields import choice, number
from rules.resolvers.effects.ifs import If, Situation
from rules.resolvers.effects.terms import CHALLENGED, WITH_TALENT, Lasts, RollKind, To, When
from rules.resolvers.effects.verbs.base import verb
from rules.resolvers.effects.verbs.d20.base import SPANS, D20Modifier
from rules.resolvers.effects.words import Words, more_or_less, steps
from rules.resolvers.wording import counted

_ON_ATTACKER = {When.ATTACKED: To.ATTACKER, When.ALLY_ATTACKED: To.ATTACKER}


class RollVerb(D20Modifier):
    dial: ClassVar[Dial]
    durations = (Lasts.NEXT_ROLL, *SPANS)
    ifs: ClassVar[tuple[str, ...]] = (
        "roll",
        "talent",
        "reach",
        "damage_type",
        "this_item",
        "applies",
    )
    rolls: ClassVar[tuple[RollKind, ...]] = WITH_TALENT
    amount: int

    def suits(self, situation: Situation) -> bool:
        return situation.roll in self.rolls

    def modifier(self, source: str) -> Modifier:
        return Modifier(source, self.dial, int(self.amount))


class ProwessVerb(RollVerb):
    ifs = ("roll", "reach", "this_item", "applies")
    talent: Talent

    def suits(self, situation: Situation) -> bool:
        return super().suits(situation) and situation.talent == self.talent

    def _scope(self, words: Words) -> str:
        plain = words.only_if == If() and words.lasts is not Lasts.NEXT_ROLL
        return "" if plain else f" on {words.rolls()}"


@verb("set_prowess", "Set Prowess")
class SetProwess(ProwessVerb):
    """The best "set" wins, so it never lowers anyone."""

    talent: Annotated[Talent, choice("Talent", Talent)]
    amount: Annotated[Prowess, choice("Prowess", (Prowess.ADEPT, Prowess.MASTER))]
    dial = Dial.SET_PROWESS

    def phrase(self, words: Words) -> str:
        level = "at least Adept" if self.amount is Prowess.ADEPT else self.amount.label
        return f"{words.does('am', 'is')} {level} in {self.talent.label}{self._scope(words)}"


@verb("shift_prowess", "Raise or lower Prowess")
class ShiftProwess(ProwessVerb):
    talent: Annotated[Talent, choice("Talent", Talent)]
    amount: Annotated[int, number("Steps", -2, 2)]
    dial = Dial.PROWESS

    def phrase(self, words: Words) -> str:
        shift = f"{self.talent.label} Prowess {steps(self.amount)}"
        return f"{words.does('have', 'has')} {shift}{self._scope(words)}"


@verb("dice", "Add or remove dice")
class ExtraDice(RollVerb):
    amount: Annotated[int, number("Dice", -2, 2)]
    dial = Dial.DICE
    mid_attack = _ON_ATTACKER

    def phrase(self, words: Words) -> str:
        noun = "die" if abs(self.amount) == 1 else "dice"
        dice = f"{more_or_less(self.amount, less='fewer')} {noun}"
        return f"{words.does('roll')} {dice} on {words.rolls()}"


@verb("shift_challenge", "Raise or lower the Challenge")
class ShiftChallenge(RollVerb):
    amount: Annotated[int, number("Steps", -2, 2)]
    dial = Dial.CHALLENGE
    rolls = CHALLENGED
    helps = -1

    def phrase(self, words: Words) -> str:
        return f"{words.does('face')} a Challenge {steps(self.amount)} on {words.rolls()}"


@verb("drop_rank", "Drop the outcome by a rank")
class DropRank(RollVerb):
    amount: Annotated[int, number("Ranks", 1, 2)]
    dial = Dial.RANK_DROPS
    mid_attack = _ON_ATTACKER
    helps = -1

    def phrase(self, words: Words) -> str:
        return f"{words.does('drop')} {counted(self.amount, 'rank')} on {words.rolls()}"


@verb("complications", "Add or cancel Complications")
class Complications(RollVerb):
    amount: Annotated[int, number("Complications", -2, 2)]
    dial = Dial.COMPLICATIONS
    helps = -1

    def phrase(self, words: Words) -> str:
        does = words.does("take" if self.amount > 0 else "cancel")
        return f"{does} {counted(abs(self.amount), 'Complication')} on {words.rolls()}"


@verb("fate_target", "Change the Fate target")
class FateTarget(RollVerb):
    """The roll on being Dropped has no target, so it is left alone."""

    amount: Annotated[int, number("Change to the number needed", -9, 9)]
    dial = Dial.FATE_TARGET
    ifs = ("applies",)
    rolls = (RollKind.FATE,)
    helps = -1

    def phrase(self, words: Words) -> str:
        needs = f"{words.does('need')} {more_or_less(self.amount)}"
        return f"{needs} to succeed on {words.rolls('Fate roll')}"

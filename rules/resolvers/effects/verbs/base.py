"""What every holder and every verb declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self, TypeVar, dataclass_transform

from rules.resolvers.effects.terms import Lasts, RollKind, To, When
from rules.resolvers.effects.words import Words
from rules.resolvers.terms import Term


class Holder(Term):
    """What carries a list of rows. Each ruleset lists its own in a subclass, beside its verbs.

    One of them is named CONDITION, and no two rulesets share a value.
    """

    triggers: frozenset[When]
    # Each ruleset has its own, by key, so two can have a "heal" or a "move".
    verbs: ClassVar[dict[str, type["Verb"]]]

    def __new__(cls, value: str, label: str = "", triggers: Iterable[When] = ()) -> Self:
        member = str.__new__(cls, value)
        member._value_, member.label, member.triggers = value, label, frozenset(triggers)
        return member

    def __init_subclass__(cls) -> None:
        cls.verbs = {}

    @property
    def of_what_lasts(self) -> "Holder":
        """The holder of what its rows leave on a Character."""
        return type(self)["CONDITION"]

    @property
    def is_a_burden(self) -> bool:
        """Whether its harmful effects usually fall on whoever has it, as with Baggage."""
        return False

    @property
    def is_an_attack(self) -> bool:
        return False


@dataclass(frozen=True)
class Verb:
    """A row's DO. Its dataclass fields are its parameters, and the class says where it fits.

    Unless it is a `ModifierVerb`, the verb is itself the change for the table to carry out.
    """

    key: ClassVar[str]
    label: ClassVar[str]
    holders: ClassVar[frozenset[Holder]]
    triggers: ClassVar[frozenset[When]]
    targets: ClassVar[frozenset[To]]
    durations: ClassVar[tuple[Lasts, ...]] = (Lasts.INSTANT,)
    # 1 if more of it is good for whoever it acts on, -1 if bad, and 0 if it could be either.
    helps: ClassVar[int] = 1

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        """Empty where the verb does not fit."""
        return cls.targets if holder in cls.holders and when in cls.triggers else frozenset()

    def phrase(self, words: Words) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class ModifierVerb(Verb):
    """Counts for as long as it is there: passively, or left on someone by a trigger."""

    # The IFs that pick what it modifies, and the kinds of roll that it can.
    ifs: ClassVar[tuple[str, ...]] = ()
    rolls: ClassVar[tuple[RollKind, ...]] = ()
    # The moments at which it can change an attack under way, and on whom it then acts.
    mid_attack: ClassVar[Mapping[When, To]] = {}

    @classmethod
    def targets_for(cls, holder: Holder, when: When) -> frozenset[To]:
        if holder in cls.holders and when in cls.mid_attack:
            return frozenset({cls.mid_attack[when]})
        return super().targets_for(holder, when)


V = TypeVar("V", bound=Verb)


@dataclass_transform(frozen_default=True)
def verb(key: str, label: str) -> Callable[[type[V]], type[V]]:
    """Make a frozen dataclass, among its holders' verbs. The key is stored, so never change it."""

    def register(cls: type[V]) -> type[V]:
        cls.key, cls.label = key, label
        dataclass(frozen=True)(cls)
        for holder in cls.holders:
            holder.verbs[key] = cls
        return cls

    return register

"""What every verb declares, and the register of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeVar, dataclass_transform

from rules.resolvers.effects.terms import (
    D20_HOLDERS,
    EVENTS,
    IN_MY_ZONE,
    MID_ATTACK,
    PASSIVE,
    SPANS,
    USES,
    Holder,
    Lasts,
    RollKind,
    To,
    When,
)
from rules.resolvers.effects.words import Words

ANY_HOLDER = D20_HOLDERS
PEOPLE = frozenset(To) - {To.THIS_ITEM} - IN_MY_ZONE
TRIGGERED = USES | EVENTS
SETTLED = TRIGGERED - MID_ATTACK


@dataclass(frozen=True)
class Verb:
    """A row's DO. Its dataclass fields are its parameters, and the class says where it fits.

    Unless it is a `ModifierVerb`, the verb is itself the change for the table to carry out.
    """

    key: ClassVar[str]
    label: ClassVar[str]
    holders: ClassVar[frozenset[Holder]] = ANY_HOLDER
    triggers: ClassVar[frozenset[When]] = SETTLED
    targets: ClassVar[frozenset[To]] = PEOPLE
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

    triggers = PASSIVE | SETTLED
    durations: ClassVar[tuple[Lasts, ...]] = SPANS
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


Register = dict[str, type[Verb]]
# Each ruleset has its own, so both can have a "heal" or a "move".
VERBS: Register = {}
D12_VERBS: Register = {}
V = TypeVar("V", bound=Verb)


@dataclass_transform(frozen_default=True)
def verb(key: str, label: str, among: Register = VERBS) -> Callable[[type[V]], type[V]]:
    """Make a frozen dataclass and register it. The key is stored in Packs, so it never changes."""

    def register(cls: type[V]) -> type[V]:
        cls.key, cls.label = key, label
        among[key] = dataclass(frozen=True)(cls)
        return cls

    return register

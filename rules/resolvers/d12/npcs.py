"""An NPC as a value, which a table copies from a Pack or makes up on the spot."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from rules.resolvers.d12.attacks import attack_total, split_attack
from rules.resolvers.d12.terms import WEAKNESS_PENALTY, Reach, Spread
from rules.resolvers.effects import EffectRow, Lasts, Source, When, dump, load
from rules.resolvers.effects.verbs.d12 import D12Holder, Presence

VERSION = 1


@dataclass(frozen=True)
class NamedAttack:
    name: str
    harm: int | None = None  # With none, it spreads the NPC's Presence as a Player's Attack does.
    target: Spread = Spread.ONE
    reach: Reach = Reach.ZONE
    tell: str = ""  # What everyone sees as the NPC winds up.
    description: str = ""
    rows: tuple[EffectRow, ...] = ()

    def shares(self, presence: int, sources: Iterable[Source], targets: int) -> list[int]:
        """Before `attack_harm`. An Attack bonus counts only where Presence is spread."""
        if self.harm is None:
            return split_attack(attack_total(presence, sources).value, targets)
        return [self.harm] * targets


# What an NPC does when no Attack is written for it.
PLAIN_ATTACK = NamedAttack("Attack", target=Spread.EACH)


@dataclass(frozen=True)
class NamedWeakness:
    name: str
    penalty: int = WEAKNESS_PENALTY  # Presence lost for the Battle.
    provokes: str = ""  # The name of the Attack that answers it.
    description: str = ""
    rows: tuple[EffectRow, ...] = ()

    @property
    def all_rows(self) -> tuple[EffectRow, ...]:
        if not self.penalty:
            return self.rows
        return (EffectRow(When.EXPLOITED, Presence(-self.penalty), lasts=Lasts.BATTLE), *self.rows)


@dataclass(frozen=True)
class Profile:
    """Attacks have different names within one NPC, and so do Weaknesses."""

    presence: int
    harm_limit: int | None
    attacks: tuple[NamedAttack, ...] = ()
    weaknesses: tuple[NamedWeakness, ...] = ()
    pack: int | None = None  # Where the conditions that its rows name are to be looked up.

    def attack(self, name: str) -> NamedAttack | None:
        return next((each for each in self.attacks if each.name == name), None)

    def weakness(self, name: str) -> NamedWeakness | None:
        return next((each for each in self.weaknesses if each.name == name), None)

    def source(self, part: NamedAttack | NamedWeakness) -> Source:
        if isinstance(part, NamedAttack):
            return Source(
                f"attack:{part.name}", part.name, part.rows, D12Holder.NPC_ATTACK, self.pack
            )
        return Source(
            f"weakness:{part.name}", part.name, part.all_rows, D12Holder.WEAKNESS, self.pack
        )

    def dump(self) -> dict[str, Any]:
        def plain(parts: Iterable[NamedAttack | NamedWeakness]) -> list[dict[str, Any]]:
            return [{**vars(part), "rows": dump(part.rows)} for part in parts]

        parts = {"attacks": plain(self.attacks), "weaknesses": plain(self.weaknesses)}
        return {"version": VERSION, **vars(self), **parts}

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        """Only what `dump` wrote."""
        attacks = tuple(
            NamedAttack(
                **each
                | {"target": Spread(each["target"]), "reach": Reach(each["reach"])}
                | {"rows": load(each["rows"], D12Holder.NPC_ATTACK)}
            )
            for each in data["attacks"]
        )
        weaknesses = tuple(
            NamedWeakness(**each | {"rows": load(each["rows"], D12Holder.WEAKNESS)})
            for each in data["weaknesses"]
        )
        return cls(data["presence"], data["harm_limit"], attacks, weaknesses, data["pack"])

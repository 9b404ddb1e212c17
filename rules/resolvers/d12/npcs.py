"""An NPC as a value, which a table copies from a Pack or makes up on the spot."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from rules.resolvers.d12.attacks import attack_total, split_attack
from rules.resolvers.d12.terms import WEAKNESS_PENALTY, Reach, Spread
from rules.resolvers.effects import EffectRow, Lasts, Source, When
from rules.resolvers.effects.marks import rows_of
from rules.resolvers.effects.verbs.d12 import D12Holder, Presence
from rules.typed_json import Number, id_of


@dataclass(frozen=True)
class NamedAttack:
    name: str
    # With none, it spreads the NPC's Presence as a Player's Attack does.
    harm: Number | None = None
    target: Spread = Spread.ONE
    reach: Reach = Reach.ZONE
    tell: str = ""  # What everyone sees as the NPC winds up.
    description: str = ""
    rows: Annotated[tuple[EffectRow, ...], rows_of(D12Holder.NPC_ATTACK)] = ()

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
    penalty: Number = WEAKNESS_PENALTY  # Presence lost for the Battle.
    provokes: str = ""  # The name of the Attack that answers it.
    description: str = ""
    rows: Annotated[tuple[EffectRow, ...], rows_of(D12Holder.WEAKNESS)] = ()

    @property
    def all_rows(self) -> tuple[EffectRow, ...]:
        if not self.penalty:
            return self.rows
        return (EffectRow(When.EXPLOITED, Presence(-self.penalty), lasts=Lasts.BATTLE), *self.rows)


@dataclass(frozen=True)
class Profile:
    """Attacks have different names within one NPC, and so do Weaknesses."""

    presence: Number
    harm_limit: Number | None
    attacks: tuple[NamedAttack, ...] = ()
    weaknesses: tuple[NamedWeakness, ...] = ()
    # Where the conditions that its rows name are to be looked up.
    pack: Annotated[Number, id_of("rules.pack")] | None = None
    # The version of the stored JSON.
    version: Number = 1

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

"""The numbers in play, each with its reasons. They are derived on demand and never stored."""

from dataclasses import dataclass
from functools import cached_property

from characters.derived.conditions import condition_source
from characters.derived.d12.dossier import Dossier
from characters.derived.health import Health
from rules.library import Library
from rules.models.d12 import D12Skill, Tactic, Weapon
from rules.resolvers.d12 import figures
from rules.resolvers.d12.attacks import is_out
from rules.resolvers.d12.npcs import Profile
from rules.resolvers.d12.terms import HARM_LIMIT, UNARMED_PRESENCE
from rules.resolvers.effects import EffectRow, Figure, Source, When
from rules.resolvers.effects.verbs.d12 import D12Holder, HarmLimit, Presence
from rules.text import fold
from rules.typed_json import from_json


@dataclass(frozen=True)
class CampaignNumbers:
    unarmed_presence: int = UNARMED_PRESENCE
    harm_limit: int = HARM_LIMIT


class Sheet:
    def __init__(self, dossier: Dossier, library: Library, numbers: CampaignNumbers) -> None:
        self.dossier, self.library, self._numbers = dossier, library, numbers
        self.character, self.stats = dossier.character, dossier.stats

    @cached_property
    def profile(self) -> Profile | None:
        """An NPC's numbers, Attacks and Weaknesses, with the secret ones. None for a Lead."""
        return from_json(Profile, self.stats.profile) if self.stats.profile else None

    @cached_property
    def weapon(self) -> Weapon | None:
        return self.library.get(Weapon, self.stats.weapon_id) if self.stats.weapon_id else None

    @cached_property
    def skills(self) -> list[D12Skill]:
        known = (self.library.get(D12Skill, each.skill_id) for each in self.dossier.skills)
        return sorted(known, key=lambda skill: fold(skill.name))

    @cached_property
    def tactics(self) -> list[Tactic]:
        """Bonus Tactics come last."""
        known = (self.library.get(Tactic, each.tactic_id) for each in self.dossier.tactics)
        return sorted(known, key=lambda tactic: (tactic.bonus, fold(tactic.name)))

    @cached_property
    def conditions(self) -> list[Source]:
        """A Source for each of `dossier.conditions`, in the same order."""
        actives = self.dossier.conditions
        return [condition_source(each, self.library, D12Holder.CONDITION) for each in actives]

    @cached_property
    def sources(self) -> list[Source]:
        """All that is always at work. A Tactic does nothing until it is used."""
        entries = [*filter(None, [self.weapon]), *self.skills]
        return [*map(self.library.source, entries), self._granted, *self.conditions]

    @property
    def _granted(self) -> Source:
        shifts = (Presence(self.stats.presence_bonus), HarmLimit(self.stats.harm_limit_bonus))
        rows = tuple(EffectRow(When.ALWAYS, shift) for shift in shifts if shift.amount)
        return Source("granted", "Granted by the GM", rows, D12Holder.SKILL)

    @cached_property
    def presence(self) -> Figure[int]:
        if self.profile:
            return figures.presence(self.profile.presence, "Set by the GM", self.sources)
        if self.weapon:
            return figures.presence(self.weapon.presence, self.weapon.name, self.sources)
        return figures.presence(self._numbers.unarmed_presence, "Unarmed", self.sources)

    @cached_property
    def limit(self) -> Figure[int] | None:
        """The Harm limit with its reasons. An NPC may have none."""
        base = self.profile.harm_limit if self.profile else self._numbers.harm_limit
        return None if base is None else figures.harm_limit(base, self.sources)

    @property
    def harm_limit(self) -> int | None:
        return self.limit.value if self.limit else None

    @property
    def harm(self) -> int:
        return min(self.stats.harm, self.harm_limit or self.stats.harm)

    @property
    def down(self) -> bool:
        return is_out(self.harm, self.harm_limit)

    @property
    def health(self) -> Health:
        if self.down:
            return Health.OUT
        if not self.harm:
            return Health.UNHURT
        if self.harm_limit and self.harm * 2 >= self.harm_limit:
            return Health.BADLY_HURT
        return Health.HURT

    def times_used(self, source: Source) -> int:
        return sum(tally.count for tally in self.dossier.tallies if tally.key == source.key)

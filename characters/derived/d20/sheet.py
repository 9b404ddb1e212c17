"""A Character's numbers, never stored, but derived in passes: grants, capacities, modifiers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from characters.derived.conditions import condition_source
from characters.derived.d20.dossier import Dossier
from characters.derived.d20.sources import (
    Carried,
    Known,
    baggage_source,
    carried,
    innate_source,
)
from characters.derived.health import Health
from characters.models.d20 import Unlock
from rules.library import Library
from rules.models.d20 import Skill, Species
from rules.resolvers.d20.stats import Capacity
from rules.resolvers.d20.terms import Challenge, Prowess, Talent
from rules.resolvers.effects import Figure, Source, d20
from rules.resolvers.effects.verbs.d20 import D20Holder
from rules.resolvers.wording import signed


@dataclass(frozen=True)
class Stat:
    maximum: int
    used: int
    # Why the maximum is what it is.
    reasons: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        return max(0, self.maximum - self.used)

    @property
    def over(self) -> int:
        return max(0, self.used - self.maximum)


class Sheet:
    """Each part is worked out when first asked for. Make a new Sheet after any change."""

    def __init__(self, dossier: Dossier, library: Library) -> None:
        self.dossier, self.library = dossier, library
        self.character = dossier.character

    @cached_property
    def species(self) -> Species | None:
        species_id = self.character.species_id
        return self.library.get(Species, species_id) if species_id else None

    @cached_property
    def inventory(self) -> tuple[Carried, ...]:
        return tuple(each for each in self._items if not each.item.for_sale)

    @cached_property
    def stock(self) -> tuple[Carried, ...]:
        return tuple(each for each in self._items if each.item.for_sale)

    @cached_property
    def _items(self) -> list[Carried]:
        return [carried(item, self.dossier.tweaks, self.library) for item in self.dossier.items]

    @cached_property
    def _granting(self) -> tuple[Source, ...]:
        """Every Source but Skills. No Skill grants another, so one pass finds them all."""
        return (
            innate_source(self.character),
            *([self.library.source(self.species)] if self.species else []),
            *(source for each in self.inventory for source in each.sources),
            *(baggage_source(each) for each in self.dossier.baggage if each.agreed),
            *self.conditions,
        )

    @cached_property
    def conditions(self) -> tuple[Source, ...]:
        return tuple(
            condition_source(active, self.library, D20Holder.CONDITION)
            for active in self.dossier.conditions
        )

    @cached_property
    def skills(self) -> tuple[Known, ...]:
        known: dict[int, Known] = {}
        for skill, granted_by in self._skills():
            known.setdefault(skill.pk, Known(skill, self.library.source(skill), granted_by))
        return tuple(known.values())

    def _skills(self) -> Iterator[tuple[Skill, str]]:
        for unlock in self.dossier.unlocks:
            if unlock.stage == Unlock.Stage.KNOWN:
                yield self.library.get(Skill, unlock.skill_id), ""
        for grant in d20.granted_skills(self._granting):
            if skill := self.library.find(Skill, grant.skill, grant.source.pack):
                yield skill, grant.source.name

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return (*self._granting, *(known.source for known in self.skills))

    @cached_property
    def _capacities(self) -> dict[Capacity, Figure[int]]:
        character = self.character
        base = {
            Capacity.HP: character.base_hp,
            Capacity.SP: character.base_sp,
            Capacity.EP: character.base_ep,
            Capacity.XP: character.base_xp,
        }
        return d20.capacities(self.sources, base)

    def _stat(self, capacity: Capacity, used: int) -> Stat:
        figure = self._capacities[capacity]
        return Stat(figure.value, used, figure.reasons)

    @property
    def hp(self) -> Stat:
        return self._stat(Capacity.HP, self.character.damage)

    @property
    def sp(self) -> Stat:
        return self._stat(Capacity.SP, self.character.sp_spent)

    @property
    def ep(self) -> Stat:
        return self._stat(Capacity.EP, self.character.ep_spent)

    @property
    def xp(self) -> Stat:
        """A budget: awards raise the maximum, and nothing refills it."""
        figure, awarded = self._capacities[Capacity.XP], self.dossier.awarded
        reasons = (*figure.reasons, f"Awards: {signed(awarded)}.") if awarded else figure.reasons
        spent = sum(unlock.xp_paid for unlock in self.dossier.unlocks)
        return Stat(max(0, figure.value + awarded), spent, reasons)

    @property
    def slots(self) -> Stat:
        return self._stat(Capacity.SLOTS, len(self.inventory))

    @property
    def hands(self) -> Stat:
        held = sum(each.entry.hands for each in self.inventory if each.item.wielded)
        return self._stat(Capacity.HANDS, held)

    @cached_property
    def talents(self) -> dict[Talent, Figure[Prowess]]:
        return d20.prowess(self.sources)

    @cached_property
    def defense(self) -> Figure[Challenge]:
        return d20.defense(self.sources)

    @property
    def crafting(self) -> tuple[str, ...]:
        return d20.crafting(self.sources)

    @property
    def down(self) -> bool:
        """Dropped, Out or dead: in no state to act."""
        return self.character.perished or not self.hp.left

    @property
    def health(self) -> Health:
        if self.character.perished:
            return Health.PERISHED
        if not self.hp.left:
            return Health.DROPPED if self.character.has_plot_armour else Health.OUT
        if not self.hp.used:
            return Health.UNHURT
        return Health.HURT if self.hp.left * 2 > self.hp.maximum else Health.BADLY_HURT

    def times_used(self, source: Source) -> int:
        return sum(tally.count for tally in self.dossier.tallies if tally.key == source.key)

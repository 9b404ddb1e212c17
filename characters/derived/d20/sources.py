"""A Character's rows in the database, as Sources of effects."""

from dataclasses import dataclass, replace

from characters.models import Character
from characters.models.d20 import Baggage, Item, Tweak
from rules.library import Library
from rules.models.d20 import Equipment, Skill
from rules.resolvers.d20.terms import Challenge, Talent
from rules.resolvers.effects import Source, load
from rules.resolvers.effects.d20 import innate_rows
from rules.resolvers.effects.terms import USES
from rules.resolvers.effects.verbs.d20 import D20Holder


@dataclass(frozen=True)
class Known:
    """A Skill that works, unlocked or granted."""

    entry: Skill
    source: Source
    granted_by: str = ""


@dataclass(frozen=True)
class Carried:
    """An item with what it is. Its own Source comes first, then its Tweaks and Tempers."""

    item: Item
    entry: Equipment
    tweaks: tuple[Tweak, ...]
    sources: tuple[Source, ...]

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def source(self) -> Source:
        return self.sources[0]

    @property
    def uses_left(self) -> int | None:
        return None if self.entry.uses is None else max(0, self.entry.uses - self.item.uses_spent)


def carried(item: Item, tweaks: list[Tweak], library: Library) -> Carried:
    state = {"item": item.pk, "wielded": item.wielded, "broken": item.broken}
    if item.equipment_id:
        entry = library.get(Equipment, item.equipment_id)
        source = library.source(entry, **state)
    else:
        entry = Equipment(**(item.improvised or {}))
        source = library.source(entry, key=f"item:{item.pk}", **state)
    mine = tuple(tweak for tweak in tweaks if tweak.item_id == item.pk)
    sources = (source, *(half for tweak in mine for half in _halves(tweak, source, entry)))
    if entry.uses is not None and item.uses_spent >= entry.uses:
        sources = tuple(map(_used_up, sources))
    return Carried(item, entry, mine, sources)


def _used_up(source: Source) -> Source:
    """A used-up item keeps only the rows of its own use, as the last one may still await a roll."""
    rows = tuple(row for row in source.rows if row.when in USES or row.only_if.this_item)
    return replace(source, rows=rows)


def _halves(pair: Tweak, item: Source, entry: Equipment) -> tuple[Source, Source]:
    """Whenever the Tweak can work, so can its Temper (our ruling)."""
    tweak, temper = _half(pair, "tweak", item), _half(pair, "temper", item)
    # Nobody attacks with a stowed item, but one with a roll of its own can be used as it is.
    possible = (row for row in tweak.rows if entry.roll or not row.only_if.this_item)
    at_work = any(map(tweak.is_live, possible))
    return tweak, replace(temper, is_temper=True, wielded=item.wielded or at_work)


def _half(tweak: Tweak, half: str, item: Source) -> Source:
    return replace(
        item,
        key=f"{half}:{tweak.pk}",
        name=f"{item.name} ({getattr(tweak, half)})",
        rows=load(getattr(tweak, f"{half}_effects"), D20Holder.TWEAK),
        holder=D20Holder.TWEAK,
        pack=None,
    )


def innate_source(character: Character) -> Source:
    """The Prowess and Defense that an NPC simply has, or that the Director has given a Lead."""
    prowess = {talent: character.base_prowess(talent) for talent in Talent}
    rows = innate_rows(prowess, Challenge(character.base_defense))
    return Source("innate", "Innate", rows, D20Holder.TRAIT)


def baggage_source(baggage: Baggage) -> Source:
    rows = load(baggage.effects, D20Holder.BAGGAGE)
    return Source(f"baggage:{baggage.pk}", baggage.name or "Baggage", rows, D20Holder.BAGGAGE)

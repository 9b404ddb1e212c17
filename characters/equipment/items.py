"""An item as it is shown: the same for everyone who may see it."""

from dataclasses import dataclass
from typing import Any

from campaigns.engine.projection.buttons import Button
from characters.derived.d20.sources import Carried
from rules.cards import EntryCard, entry_card
from rules.cards.d20 import damage
from rules.library import Library
from rules.resolvers.effects import load, sentence
from rules.resolvers.effects.verbs.d20 import D20Holder


@dataclass(frozen=True)
class TweakOrTemper:
    label: str
    text: str
    effects: tuple[str, ...]

    @classmethod
    def of(cls, half: str, text: str, effects: Any, library: Library) -> "TweakOrTemper":
        rows = load(effects, D20Holder.TWEAK)
        return cls(half.capitalize(), text, tuple(sentence(row, library.names) for row in rows))


@dataclass(frozen=True)
class ItemView:
    id: int
    card: EntryCard
    broken: bool
    uses_left: int | None
    halves: tuple[TweakOrTemper, ...]
    damage: str = ""

    @property
    def gist(self) -> str:
        damage = [self.damage] if self.damage else []
        return " · ".join([self.card.kind, *damage, *(half.text for half in self.halves[::2])])


@dataclass(frozen=True)
class ItemRow:
    """An item in a list. Its `menu` is shown with its card, when it is unfolded."""

    item: ItemView
    wielded: bool = False
    buttons: tuple[Button, ...] = ()
    menu: tuple[Button, ...] = ()


def item_view(held: Carried, library: Library) -> ItemView:
    halves = tuple(
        TweakOrTemper.of(half, getattr(pair, half), getattr(pair, f"{half}_effects"), library)
        for pair in held.tweaks
        for half in ("tweak", "temper")
    )
    card = entry_card(held.entry, library.names_in(held.source.pack), related={})
    return ItemView(
        held.item.pk, card, held.item.broken, held.uses_left, halves, damage(held.entry)
    )

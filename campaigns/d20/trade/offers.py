"""What a trade card holds, and whether that still stands."""

import re
from dataclasses import dataclass, field
from hashlib import sha256

from campaigns.engine.facts import Facts
from campaigns.engine.marks import ByMember, MemberId
from campaigns.engine.state import TableState
from campaigns.models import Card, CastMember
from characters.derived.d20.sources import Carried
from characters.equipment.holding import described, find_held, worth
from characters.equipment.items import ItemView, item_view
from characters.in_play.d20.ids import ItemId
from characters.models.d20 import Item
from rules.typed_json import Number

# Attributes that only lay a description out. The first release drew none of them.
_LAYOUT = re.compile(r' (?:class|dir|tabindex)="[^"<>]*"(?=[^<>]*>)')


@dataclass(frozen=True)
class OfferedItem:
    id: ItemId
    name: str
    likeness: str


@dataclass(frozen=True)
class Offered:
    items: list[OfferedItem]
    scales: Number


@dataclass(frozen=True, kw_only=True)
class TradeFacts(Facts):
    kind = "trade"

    sides: ByMember[Offered]
    agreed: tuple[MemberId, ...] = ()
    # How far past each one's Inventory a Director has let the trade go.
    overloads: ByMember[Number] = field(default_factory=dict)


def likeness(item: ItemView) -> str:
    """A checksum of all that a buyer is shown: the item's card, its wear and its Tweaks.

    Open trades store it, so the text is spelled out here, and its form must never change.
    """
    card, description = item.card, _LAYOUT.sub("", item.card.description)
    facts = _as_tuple([f"Fact(label={each.label!r}, value={each.value!r})" for each in card.facts])
    halves = [
        f"Half(label={h.label!r}, text={h.text!r}, effects={h.effects!r})" for h in item.halves
    ]
    text = (
        f"ItemView(id=0, card=EntryCard(name={card.name!r}, kind={card.kind!r}, facts={facts}, "
        f"description={description!r}, effects={card.effects!r}, prerequisites=(), "
        f"retired={card.retired}, parts=()), broken={item.broken}, uses_left={item.uses_left}, "
        f"halves={_as_tuple(halves)})"
    )
    return sha256(text.encode()).hexdigest()[:16]


def _as_tuple(parts: list[str]) -> str:
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


def freeze(state: TableState, items: list[Item], scales: int) -> Offered:
    goods = [described(state, item) for item in items]
    offered = [OfferedItem(g.item.pk, g.name, likeness(item_view(g, state.library))) for g in goods]
    return Offered(offered, scales)


@dataclass(frozen=True)
class TradeSide:
    """What one Character gives."""

    member: CastMember
    # Those still held and as they were when offered, and the names of the rest.
    goods: tuple[Carried, ...]
    changed: tuple[str, ...]
    scales: int
    agreed: bool

    @property
    def items(self) -> list[Item]:
        return [each.item for each in self.goods]

    @property
    def worth(self) -> str:
        return worth([each.name for each in self.goods], self.scales)

    @property
    def fault(self) -> str:
        """Why this side can no longer be given."""
        name = self.member.shown_name
        if not self.member.in_play:
            return f"{name} can no longer trade."
        if self.changed:
            return f"{name}'s {self.changed[0]} has changed, or changed hands, since the offer."
        return ""


def sides_of(state: TableState, card: Card) -> tuple[TradeSide, TradeSide]:
    facts = TradeFacts.on(card)
    return _side(state, facts, card.member_id), _side(state, facts, card.other_id or 0)


def _side(state: TableState, facts: TradeFacts, member_id: int) -> TradeSide:
    member, frozen = state.member(member_id), facts.sides[member_id]
    goods, changed = [], []
    for offered in frozen.items:
        held = find_held(state, member, offered.id)
        if held and likeness(item_view(held, state.library)) == offered.likeness:
            goods.append(held)
        else:
            changed.append(offered.name)
    agreed = member_id in facts.agreed
    return TradeSide(member, tuple(goods), tuple(changed), frozen.scales, agreed)

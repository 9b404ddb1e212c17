"""How an offer looks on the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.d20.trade.offers import TradeFacts, TradeSide, sides_of
from campaigns.engine.projection.buttons import GOLD, Button, asks, does
from campaigns.engine.projection.cards import Face, card_kind, waits_on
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Card
from characters.equipment.items import ItemRow, item_view
from characters.in_play.acting import offered_to_act, why_down
from rules.resolvers.wording import listed


@dataclass(frozen=True)
class SideView:
    name: str
    rows: tuple[ItemRow, ...]
    changed: tuple[str, ...]
    scales: int
    agreed: bool


@dataclass(frozen=True)
class TradeCard:
    title: str
    waiting_on: str
    sides: tuple[SideView, ...]
    fault: str
    buttons: tuple[Button, ...]


@card_kind(TradeFacts)
def _face(card: Card, state: TableState, viewer: Viewer) -> Face:
    first, second = sides = sides_of(state, card)
    pending = [side for side in sides if not side.agreed]
    asked = [side for side in pending if waits_on(state, viewer, side.member)]
    fault = first.fault or second.fault
    able = offered_to_act(state, viewer, first.member, second.member)
    body = TradeCard(
        title=listed(viewer.name_of(side.member) for side in sides),
        waiting_on=listed(viewer.name_of(side.member) for side in pending),
        sides=tuple(_side_view(state, viewer, side) for side in sides),
        fault=fault or why_down(state, first.member, second.member),
        buttons=(
            *(_agreements(card, viewer, pending, asked) if able and not fault else ()),
            *_other_answers(card, state, viewer, sides),
        ),
    )
    mine = TradeFacts.on(card).started_by == viewer.seat_id
    return Face("campaigns/d20/cards/trade.html", body, asks_me=bool(asked), can_withdraw=mine)


def _side_view(state: TableState, viewer: Viewer, side: TradeSide) -> SideView:
    rows = tuple(ItemRow(item_view(each, state.library)) for each in side.goods)
    return SideView(viewer.name_of(side.member), rows, side.changed, side.scales, side.agreed)


def _agreements(
    card: Card, viewer: Viewer, pending: list[TradeSide], asked: list[TradeSide]
) -> Iterator[Button]:
    for side in pending:
        pk, name = side.member.pk, viewer.name_of(side.member)
        if asked and side is asked[0]:
            yield does("Agree", "agree_trade", GOLD, card=card.pk, member=pk)
        elif viewer.acts_for(side.member):
            yield does(f"Agree for {name}", "agree_trade", card=card.pk, member=pk)


def _other_answers(
    card: Card, state: TableState, viewer: Viewer, sides: tuple[TradeSide, TradeSide]
) -> Iterator[Button]:
    mine, theirs = sorted(sides, key=lambda side: not waits_on(state, viewer, side.member))
    if not viewer.acts_for(mine.member):
        return
    offered_it = TradeFacts.on(card).started_by == viewer.seat_id
    label = "Change" if offered_it else "Counter"
    member, other = mine.member, theirs.member
    if offered_to_act(state, viewer, member, other):
        yield asks(label, "offer_trade", card=card.pk, member=member.pk, other=other.pk)
    if not offered_it:
        yield does("Turn down", "turn_down", card=card.pk)

"""The Inventory on a sheet, and the loot and wares on the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.projection.buttons import Button, asks, does
from campaigns.engine.projection.cast import own_lead, visible_member
from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Loot
from characters.derived.d20.inventory import in_the_way
from characters.derived.d20.sheet import Sheet, Stat
from characters.derived.d20.sources import Carried
from characters.equipment.holding import has_fallen
from characters.equipment.items import ItemRow, item_view
from characters.equipment.loot import is_left_behind, lying, within_reach
from characters.equipment.props.panels import PropsView, props_view
from characters.equipment.wielding import offered_to_wield
from characters.in_play.acting import offered_to_act
from characters.in_play.d20.costs import Usage
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item

QUIET = "btn btn-link"


@dataclass(frozen=True)
class Load:
    """What only those who may see a Character's numbers see."""

    slots: Stat
    hands: Stat
    scales: int
    rows: tuple[ItemRow, ...]


@dataclass(frozen=True)
class InventoryView:
    load: Load | None
    stock: tuple[ItemRow, ...]
    buttons: tuple[Button, ...]
    props: PropsView | None


@panel("characters/equipment/panels/inventory.html", "sheet")
def _inventory(state: TableState, viewer: Viewer, subject: int) -> InventoryView | None:
    member = visible_member(state, viewer, subject)
    if member is None:
        return None
    sheet, load = sheet_of(state, member), None
    if viewer.sees_numbers(member):
        rows = tuple(_row(state, viewer, member, each) for each in sheet.inventory)
        load = Load(sheet.slots, sheet.hands, member.character.scales, rows)
    return InventoryView(
        load,
        stock=tuple(_row(state, viewer, member, each) for each in sheet.stock),
        buttons=tuple(_dealings(state, viewer, member)),
        props=props_view(state, viewer, member) if member.is_lead else None,
    )


def _dealings(state: TableState, viewer: Viewer, member: CastMember) -> Iterator[Button]:
    sheet, mine = sheet_of(state, member), viewer.acts_for(member)
    if mine and has_fallen(state, member) and (sheet.dossier.items or member.character.scales):
        yield asks("Pass on the Equipment", "pass_on", member=member.pk)
    if not (member.in_play and offered_to_act(state, viewer, member)):
        return
    if mine and not member.hidden:
        yield asks("Trade", "offer_trade", member=member.pk)
    elif lead := not mine and _trader(state, viewer):
        yield asks("Trade", "offer_trade", member=lead.pk, other=member.pk)
    if mine and sheet.inventory:
        yield asks("Tweak", "propose_tweak", member=member.pk)
    if viewer.is_director:
        yield asks("Hand out", "hand_out", member=member.pk)
        yield asks("Scales", "award_scales", members=member.pk)
        if not member.is_lead:
            yield asks("Stock", "hand_out", member=member.pk, for_sale="on")


def _trader(state: TableState, viewer: Viewer) -> CastMember | None:
    lead = own_lead(state, viewer)
    return lead if lead and offered_to_act(state, viewer, lead) else None


def _row(state: TableState, viewer: Viewer, member: CastMember, held: Carried) -> ItemRow:
    sheet, view = sheet_of(state, member), item_view(held, state.library)
    able = offered_to_act(state, viewer, member) or has_fallen(state, member)
    if not (viewer.acts_for(member) and able) or member.character.building:
        return ItemRow(view, held.item.wielded)
    menu = [*_owners_menu(member, held)]
    menu += _directors_menu(sheet, member, held) if viewer.is_director else ()
    buttons = tuple(_handling(sheet, viewer, member, held))
    return ItemRow(view, held.item.wielded, buttons, tuple(menu))


def _handling(sheet: Sheet, viewer: Viewer, member: CastMember, held: Carried) -> Iterator[Button]:
    item = held.item
    if item.for_sale or not member.in_play:
        return
    usage = Usage(held.source, sheet.library.usable(held.entry), held=held)
    if usage.is_at_will and held.uses_left != 0 and not item.broken:
        yield asks("Use", "use_item", member=member.pk, item=item.pk)
    if item.wielded:
        yield does("Stow", "stow", member=member.pk, item=item.pk)
    elif offered_to_wield(viewer, held):
        yield does("Wield", "wield", member=member.pk, item=item.pk)


def _owners_menu(member: CastMember, held: Carried) -> Iterator[Button]:
    if member.in_play and not member.hidden:
        yield asks("Give or trade", "offer_trade", member=member.pk, gives=held.item.pk)
    if member.in_play:
        yield asks("Tweak", "propose_tweak", member=member.pk, item=held.item.pk)
    yield does("Put down", "put_down", member=member.pk, item=held.item.pk)


def _directors_menu(sheet: Sheet, member: CastMember, held: Carried) -> Iterator[Button]:
    item = held.item

    def chore(label: str, command: str, **fields: Any) -> Button:
        return does(label, command, QUIET, member=member.pk, item=item.pk, **fields)

    yield chore("Repair", "repair_item") if item.broken else chore("Break", "break_item")
    if item.uses_spent:
        yield chore("Refill", "refill_item")
    if not (item.wielded or item.for_sale) and held.entry.hands and in_the_way(sheet, held):
        yield chore("Wield as well", "wield", stow_nothing="on")
    if not member.is_lead:
        label = "Take off sale" if item.for_sale else "Put up for sale"
        yield chore(label, "set_for_sale", for_sale=not item.for_sale)
    for pair in held.tweaks:
        yield does(f"Remove “{pair.tweak}”", "remove_tweak", QUIET, tweak=pair.pk)
    yield from _anywhere(item)


def _anywhere(item: Item) -> Iterator[Button]:
    """What a Director can do to an item, held or lying."""
    if item.improvised:
        yield asks("Edit", "edit_item", QUIET, item=item.pk)
    yield does("Remove for good", "remove_item", QUIET, item=item.pk)


@dataclass(frozen=True)
class LootPile:
    """The loot of one Scene, or one merchant's wares."""

    id: str
    title: str
    rows: tuple[ItemRow, ...]
    button: Button | None = None
    folded: bool = False


@panel("characters/equipment/panels/loot.html", "table")
def _loot(state: TableState, viewer: Viewer, subject: int) -> tuple[LootPile, ...]:
    return (*_loot_piles(state, viewer), *_wares(state, viewer))


def _loot_piles(state: TableState, viewer: Viewer) -> Iterator[LootPile]:
    split = len(state.scenes) > 1
    titles = {scene.pk: f"Loot in {scene.title}" for scene in state.scenes if split}
    piles: dict[int, list[ItemRow]] = {}
    for loot in state.rows(Loot):
        if not is_left_behind(state, loot):
            place = loot.scene_id if split and loot.scene_id else 0
            piles.setdefault(place, []).append(_loot_row(state, viewer, loot))
    for place, rows in piles.items():
        yield LootPile(f"loot-{place}", titles.get(place, "Loot"), tuple(rows))


def _loot_row(state: TableState, viewer: Viewer, loot: Loot) -> ItemRow:
    held = lying(state, loot)
    view = item_view(held, state.library)
    takers = [m for m in state.leads if viewer.plays(m) and within_reach(state, m, loot)]
    takers = [each for each in takers if offered_to_act(state, viewer, each)]
    if viewer.is_director:
        give = asks("Give to…", "take_loot", loot=loot.pk)
        return ItemRow(view, buttons=(give,), menu=tuple(_anywhere(held.item)))
    if len(takers) == 1:
        return ItemRow(
            view, buttons=(does("Take", "take_loot", loot=loot.pk, member=takers[0].pk),)
        )
    return ItemRow(view, buttons=(asks("Take", "take_loot", loot=loot.pk),) if takers else ())


def _wares(state: TableState, viewer: Viewer) -> Iterator[LootPile]:
    lead = _trader(state, viewer)
    for member in state.at_hand:
        if member.is_lead or member.hidden or not member.in_play:
            continue
        stock = sheet_of(state, member).stock
        button = None
        if lead and offered_to_act(state, viewer, member):
            button = asks("Trade", "offer_trade", member=lead.pk, other=member.pk)
        if viewer.is_director:
            button = asks("Trade", "offer_trade", member=member.pk)
        if rows := tuple(ItemRow(item_view(each, state.library)) for each in stock):
            title = f"{viewer.name_of(member)} has for sale"
            yield LootPile(f"wares-{member.pk}", title, rows, button, folded=True)

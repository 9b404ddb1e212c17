"""The Director's say over an item's state, and over Scales."""

from collections.abc import Iterator

from campaigns.engine.lines import Line
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner import choices
from campaigns.engine.runner.fields import RowField, RowsField, TickField
from campaigns.engine.runner.forms import CommandForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.models.d20 import Loot
from characters.derived.d20.inventory import hand_over
from characters.equipment.holding import (
    HeldForm,
    described,
    holder_of,
    must_have_room,
    scales_field,
    tell,
)
from characters.models.d20 import Item
from rules.resolvers.wording import counted

ONLY_NPCS_SELL = "Only an NPC keeps stock. A Lead trades from their Inventory."


@command(HeldForm, director_only=True)
def break_item(play: Play, *, member: CastMember, item: Item) -> None:
    name = described(play.state, item).name
    if item.broken:
        raise Stale(f"{name} is already broken.")
    play.update(item, broken=True)
    tell(play, member, f"breaks {name}")


@command(HeldForm, director_only=True)
def repair_item(play: Play, *, member: CastMember, item: Item) -> None:
    name = described(play.state, item).name
    if not item.broken:
        raise Stale(f"{name} is not broken.")
    play.update(item, broken=False)
    tell(play, member, f"has {name} repaired")


@command(HeldForm, director_only=True)
def refill_item(play: Play, *, member: CastMember, item: Item) -> None:
    name = described(play.state, item).name
    if not item.uses_spent:
        raise Stale(f"{name} has all of its uses.")
    play.update(item, uses_spent=0)
    tell(play, member, f"has {name} refilled", minor=True, chore=True)


class SaleForm(HeldForm):
    for_sale = TickField(label="For sale")


@command(SaleForm, director_only=True)
def set_for_sale(play: Play, *, member: CastMember, item: Item, for_sale: bool) -> None:
    name = described(play.state, item).name
    if member.is_lead:
        raise Refusal(ONLY_NPCS_SELL)
    if item.for_sale == for_sale:
        raise Stale(f"{name} is already {'for' if for_sale else 'off'} sale.")
    if not for_sale:
        must_have_room(play, member, gaining=[item])
    hand_over(play, item, member.character, for_sale=for_sale)
    what = f"puts {name} up for sale" if for_sale else f"takes {name} off sale"
    tell(play, member, what, seen=True, minor=True, chore=True)


def _items(state: TableState, viewer: Viewer) -> Iterator[tuple[Item, str]]:
    return ((item, "") for item in state.rows(Item))


class RemoveItemForm(CommandForm):
    heading = "Remove an item for good"
    submits = (Submit("Remove it", style="btn-danger"),)

    item = RowField(_items, missing="That item is already gone.")


def destroy(play: Play, item: Item) -> None:
    for loot in play.state.rows(Loot):
        if loot.item_id == item.pk:
            play.archive(loot)
    play.archive(item)


@command(RemoveItemForm, director_only=True)
def remove_item(play: Play, *, item: Item) -> None:
    name = described(play.state, item).name
    holder = holder_of(play.state, item)
    destroy(play, item)
    if holder:
        tell(play, holder, f"no longer has {name}", seen=item.for_sale)
    else:
        play.log(Line(play.seat.name, f"clears away {name}", minor=True, chore=True))


class ScalesForm(CommandForm):
    heading = "Scales"
    lede = "One Scale buys a Rare item, or a week of a mercenary's time."
    submits = (Submit("Award"), Submit("Take away", "take", "on", style=""))

    members = RowsField(choices.whole_cast, label="Who", missing=choices.NOT_IN_CAST)
    scales = scales_field("Scales each", least=1, initial=1)
    take = TickField()


@command(ScalesForm, director_only=True)
def award_scales(play: Play, *, members: list[CastMember], scales: int, take: bool) -> None:
    for member in members:
        purse = member.character.scales
        if take and purse < scales:
            raise Refusal(f"{member.character.name} has {counted(purse, 'Scale')}, not {scales}.")
        play.update(member.character, scales=purse - scales if take else purse + scales)
        what = f"{'parts with' if take else 'gains'} {counted(scales, 'Scale')}"
        tell(play, member, what, details=(f"Scales: {member.character.scales}.",))

"""Wielding and stowing."""

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import Chips, RowField, TickField
from campaigns.engine.runner.forms import Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.refusals import Refusal, Stale
from campaigns.engine.runner.registry import command
from campaigns.models import CastMember
from characters.derived.d20.inventory import STOWED, in_the_way
from characters.derived.d20.sources import Carried
from characters.equipment.holding import (
    NOT_HELD,
    HeldForm,
    described,
    nothing_yet,
    offer_items,
    refuse_if_down,
    tell,
)
from characters.in_play.acting import must_be_up
from characters.in_play.d20.board import Board
from characters.in_play.d20.spending import spend
from characters.in_play.d20.state import sheet_of
from characters.models.d20 import Item
from rules.resolvers.wording import counted, listed


def take_in_hand(play: Play, member: CastMember, item: Item, *, stow_nothing: bool = False) -> None:
    """Wield it, stowing whatever must make way."""
    held, sheet = described(play.state, item), sheet_of(play.state, member)
    if item.wielded:
        raise Stale(f"{held.name} is already wielded.")
    if not held.entry.hands:
        raise Refusal(f"{held.name} works while carried, and needs no wielding.")
    must_be_up(play, member)
    play.rule(not item.broken, f"{held.name} is broken.")
    stowed = [] if stow_nothing else in_the_way(sheet, held)
    for other in stowed:
        play.update(other.item, **STOWED)
    free = sheet_of(play.state, member).hands.left
    needs = counted(held.entry.hands, "hand")
    fits = held.entry.hands <= free
    play.rule(fits, f"{held.name} takes {needs}, and {member.shown_name} has {free} to spare.")
    play.update(item, wielded=True)
    for each in sheet.inventory:
        # Mark every wielded item as overruled, or another would be stowed to free the hand.
        play.update(each.item, wielded_anyway=each.item.wielded and not fits)
    making_way = f"stows {listed(each.name for each in stowed)}, and " if stowed else ""
    tell(play, member, f"{making_way}wields {held.name}", minor=True)


def put_away(play: Play, member: CastMember, item: Item) -> None:
    name = described(play.state, item).name
    if not item.wielded:
        raise Stale(f"{name} is already stowed.")
    must_be_up(play, member)
    play.update(item, **STOWED)
    tell(play, member, f"stows {name}", minor=True)


def offered_to_wield(viewer: Viewer, held: Carried) -> bool:
    """A Director may insist on a broken one."""
    stowed = bool(held.entry.hands) and not held.item.wielded
    return stowed and (viewer.is_director or not held.item.broken)


class WieldForm(HeldForm):
    heading = "Change Equipment"
    lede = "Whatever is in the way is stowed."
    submits = (Submit("Wield"),)
    director_fields = ("stow_nothing",)

    item = RowField(nothing_yet, label="Wield", missing=NOT_HELD, widget=Chips)
    stow_nothing = TickField(label="Stow nothing, however many hands that takes")

    def prepare(self) -> None:
        refuse_if_down(self, self.row("member"))
        inventory = sheet_of(self.state, self.row("member")).inventory
        stowed = [each for each in inventory if offered_to_wield(self.viewer, each)]
        # Any item may be sent, so that the refusal can say what is wrong with it.
        offer_items(self, "item", inventory if self.is_bound else stowed)
        self.choose_only_one("item")


def change_equipment(play: Play, member: CastMember) -> None:
    """One item an Action, stowing included. It is free outside Stage Play."""
    if Board.of(play.state, member):
        spend(play, member)


@command(WieldForm)
def wield(play: Play, *, member: CastMember, item: Item, stow_nothing: bool = False) -> None:
    change_equipment(play, member)
    take_in_hand(play, member, item, stow_nothing=stow_nothing)


@command(HeldForm)
def stow(play: Play, *, member: CastMember, item: Item) -> None:
    change_equipment(play, member)
    put_away(play, member, item)

import json

import pytest

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from characters.equipment.editing import EditItemForm
from characters.models.d20 import Item
from tests.support.gear import give, wielded


@pytest.fixture
def ladle(table, ash):
    table.director.do("hand_out", member=ash, name="Ladel", description="Dented.")
    return Item.objects.get()


def dialog(table, item):
    """What the browser would send back, untouched."""
    viewer = Viewer.of(table.director.seat)
    form = EditItemForm(TableState(table.campaign), viewer, initial={"item": item.pk})
    return {**form.initial, "effects": json.dumps(form.initial["effects"])}


def entry(table, member):
    return table.sheet(member).inventory[0].entry


def test_a_trinket_becomes_a_weapon_and_keeps_the_rest(table, ash, ladle):
    table.director.do("edit_item", **dialog(table, ladle) | {"name": "Ladle", "damage": 2})
    made = entry(table, ash)
    assert (made.name, made.description) == ("Ladle", "Dented.")
    assert (made.damage, made.affinity, made.hands) == (2, "muscle", 1)
    assert "Ash has Ladel edited It is now Ladle." in table.ana.reads()


def test_what_no_longer_takes_a_hand_is_stowed(table, ash, ladle):
    table.director.do("edit_item", item=ladle, damage=2)
    table.ana.do("wield", member=ash, item=ladle)
    assert "needs one hand or two" in table.director.refused("edit_item", item=ladle, hands=0)
    table.director.do("edit_item", item=ladle, damage="")
    assert wielded(table, ash) == []


def test_two_tabs_keep_each_others_edits(table, ash, ladle):
    opened = dialog(table, ladle)
    table.director.do("edit_item", **opened | {"uses": 3})
    table.director.do("edit_item", **opened | {"name": "Ladle"})
    assert (entry(table, ash).name, entry(table, ash).uses) == ("Ladle", 3)
    assert "Someone changed this" in table.director.refused("edit_item", **opened | {"uses": 5})


def test_loot_can_be_edited_but_a_catalogue_item_cannot(table, ash, ladle):
    table.ana.do("put_down", member=ash, item=ladle)
    assert "do/edit_item/" in table.director.html()
    table.director.do("edit_item", item=ladle, name="Ladle")
    assert "Dee edits Ladel" in table.ana.reads()
    table.director.refused("edit_item", 409, item=give(table, ash, "Sword"), name="Mine")

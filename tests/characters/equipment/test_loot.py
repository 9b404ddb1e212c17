import pytest

from campaigns.models import Scene
from campaigns.models.d20 import Loot
from campaigns.tables.lobby.changes import delete_campaign
from characters.models import Character
from characters.models.d20 import Item
from rules.models.d20 import Equipment
from tests.support.content import starter
from tests.support.gear import carried, fill, give, scales, wielded
from tests.support.table import Table


@pytest.fixture
def loot(table, ash, bryn):
    table.director.do("start_scene", title="The Vault", cast=[ash, bryn])
    table.director.do("leave_loot", equipment=starter(Equipment, "Moonlight Bow"))
    return Loot.objects.get()


def test_whoever_takes_it_first_gets_it(table, ash, bryn, loot):
    assert "Loot Moonlight Bow" in table.ana.reads()
    table.ben.do("take_loot", loot=loot, member=bryn)
    assert "Too late" in table.ana.refused("take_loot", 409, loot=loot, member=ash)
    assert (carried(table, ash), carried(table, bryn)) == ([], ["Moonlight Bow"])


def test_loot_waits_for_someone_with_room(table, ash, bryn, loot):
    fill(table, ash, 10)
    assert "11 items in 10 slots" in table.ana.refused("take_loot", loot=loot, member=ash)
    assert "that you play" in table.ana.refused("take_loot", loot=loot, member=bryn)


def test_what_is_put_down_keeps_its_wear_and_arrives_stowed(table, ash, bryn):
    sword = give(table, ash, "Sword")
    table.ana.do("wield", member=ash, item=sword)
    table.director.do("break_item", member=ash, item=sword)
    table.ana.do("put_down", member=ash, item=sword)
    table.ben.do("take_loot", loot=Loot.objects.get(), member=bryn)
    assert "Sword Broken" in table.ben.reads(f"cast/{bryn.pk}/")
    assert wielded(table, bryn) == []
    assert "changed hands" in table.director.refused("put_down", 409, member=ash, item=sword)


def test_an_ended_scene_leaves_a_loose_end_that_can_be_fetched(table, ash, bryn, loot):
    table.director.do("start_scene", title="The Road", cast=[ash, bryn])
    assert "Left behind in The Vault Moonlight Bow" in table.ana.reads()
    assert "is not in" in table.ana.refused("take_loot", loot=loot, member=ash)
    table.director.do("fetch_loot", scene=loot.scene)
    assert "Left behind" not in table.director.reads()
    table.ana.do("take_loot", loot=loot, member=ash)


def test_only_the_director_removes_an_item_for_good(table, loot):
    table.ana.refused("remove_item", 403, item=loot.item)
    table.director.do("remove_item", item=loot.item)
    table.director.do("leave_loot", name="Old boot")
    table.director.do("end_scene", scene=Scene.objects.get())
    table.director.do("clear_loot", scene=loot.scene)
    assert (Item.objects.count(), Loot.objects.count()) == (0, 0)


def test_deleting_a_campaign_deletes_its_loot_and_no_other(table, loot):
    table.director.do("leave_loot", name="Undone boot")
    table.director.do("undo")
    Table("Elsewhere").director.do("leave_loot", name="Far boot")
    delete_campaign(actor=table.director.seat, name=table.campaign.name)
    assert [item.improvised["name"] for item in Item._base_manager.all()] == ["Far boot"]


def test_the_gear_of_the_fallen_is_passed_on_by_their_player(table, ash, bryn):
    gear = {"member": ash, "items": [give(table, ash, "Sword"), give(table, ash, "Shield")]}
    table.director.do("award_scales", members=ash, scales=2)
    assert "has not perished" in table.ana.refused("pass_on", **gear, heir=bryn)
    Character.objects.filter(pk=ash.character_id).update(perished=True)
    assert "Ash's gear Sword, Shield and 2 Scales" in table.ana.reads()
    table.ben.refused("pass_on", 409, **gear, heir=bryn)
    assert "has 2 Scales, not 3" in table.ana.refused("pass_on", **gear, heir=bryn, scales=3)
    assert "cannot be left" in table.ana.refused("pass_on", member=ash, scales=2)
    table.ana.do("pass_on", **gear, heir=bryn, scales=2)
    assert (carried(table, bryn), scales(table, ash, bryn)) == (["Sword", "Shield"], [0, 2])
    assert "Ash's gear" not in table.ana.reads()


def test_an_npc_who_is_out_is_looted_in_one_go(table):
    goblin = table.npc("Goblin", base_hp=1)
    items = [give(table, goblin, "Knife"), give(table, goblin, "Shield")]
    Character.objects.filter(pk=goblin.character_id).update(damage=1, dropped=True)
    table.director.do("pass_on", member=goblin, items=items)
    assert [loot.item for loot in Loot.objects.order_by("pk")] == items

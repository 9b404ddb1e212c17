import pytest

from campaigns.models import PreparedScene
from campaigns.models.d20 import Fight, Loot, PreparedLoot
from characters.models.d20 import Item
from tests.support.journal import send


@pytest.fixture
def prepared(table, ash):
    director = table.director
    director.do("prepare_scene", title="Inn")
    prepared = PreparedScene.objects.get()
    director.do("prepare_npc", prepared=prepared, name="Ztallow", alias="Zhost")
    director.do("prepare_loot", prepared=prepared, name="Zlamp")
    director.do("set_encounter", prepared=prepared, name="Zbrawl")
    director.do("reinforce", fight=Fight.objects.get(), name="Zthug", count=2)
    return prepared


def test_cast_loot_and_fight_are_secret_then_arrive_as_one_action(table, ash, prepared):
    secrets = ("Ztallow", "Zhost", "Zlamp", "Zbrawl", "Zthug")
    sent = table.ana.receives()
    assert [word for word in secrets if word in sent] == []
    assert "Zbrawl begins with the Scene. Loot Zlamp" in table.director.reads("prep/")
    table.director.do("start_prepared_scene", prepared=prepared)
    sent = table.ana.receives()
    assert [word for word in secrets if word in sent] == ["Zhost", "Zlamp", "Zthug"]
    assert Fight.objects.get().round == 1
    table.ana.do("take_loot", loot=Loot.objects.get(), member=ash)


def test_an_encounter_started_elsewhere_leaves_its_prepared_scene(table, ash, prepared):
    scene = table.director.do("start_scene", title="Road", cast=[ash]).scene
    table.director.do("start_encounter", fight=Fight.objects.get(), scene=scene)
    table.director.do("start_prepared_scene", prepared=prepared)
    assert not Fight.objects.exists()


def test_discarding_it_drops_the_loot_and_frees_the_encounter(table, prepared):
    table.director.do("prepare_loot", prepared=prepared, name="Rope")
    table.director.do("unprepare_loot", loot=PreparedLoot.objects.latest("pk"))
    assert Item.objects.count() == 1
    table.director.do("discard_prepared_scene", prepared=prepared)
    assert (Item.objects.count(), Fight.objects.get().prepared) == (0, None)


def test_deleting_the_campaign_leaves_no_item(table, prepared):
    send(table.director, "settings/delete/", name=table.campaign.name)
    assert not Item._base_manager.exists()

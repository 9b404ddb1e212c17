import pytest

from campaigns.engine.projection.cards import card_views
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import DeskItem
from campaigns.scenes.desk.projection import item_views
from tests.support.campaign_files import check_moves
from tests.support.d12_table import D12Table

CHARM = {"talent": "charm", "challenge": "master"}


def on_the_desk(table, place):
    (item,) = item_views(TableState(table.campaign), Viewer.of(table.director.seat), place)
    return dict(item.face.view.odds)


def on_the_cards(table):
    cards = card_views(TableState(table.campaign), Viewer.of(table.director.seat))
    bodies = [card.face.body for card in cards]
    return {each.name: getattr(each, "options", [each])[0].odds for each in bodies}


def test_the_desk_gives_the_odds_that_the_cards_will(desk):
    table = desk.table
    item = desk.add("prepare_roll", "Haggle", scene=desk.scene, twist="on", **CHARM)
    before = on_the_desk(table, desk.scene)
    desk.dee.do("edit_character", member=desk.ash, charm="master")
    odds = on_the_desk(table, desk.scene)
    assert odds["Ash"] != before["Ash"] == odds["Bryn"]
    assert "Haggle" not in desk.ana.receives()
    check_moves(table)
    desk.dee.do("call_ready_roll", item=item)
    assert on_the_cards(table) == odds
    desk.dee.refused("call_ready_roll", 409, item=item)
    desk.ana.do("roll", card=table.cards()[0], twist="on")


@pytest.mark.parametrize(("tension", "odds"), [(False, "58.3%"), (True, "33.3%")])
def test_a_ready_task_follows_the_phase(db, tension, odds):
    table = D12Table()
    table.gm.do("prepare_roll", scene=table.scene, target=9)
    if tension:
        table.gm.do("begin_tension", scene=table.scene, consequences="The alarm is raised")
    table.gm.do("call_ready_roll", item=DeskItem.objects.get())
    assert on_the_desk(table, table.scene) == on_the_cards(table) == {"Ines": odds, "Oru": odds}


def test_it_is_called_for_those_in_its_scene_or_for_one(desk):
    item = desk.add("prepare_roll", "", scene=desk.scene, **CHARM)
    desk.dee.do("start_scene", title="The Inn", cast=[desk.bryn])
    desk.dee.do("call_ready_roll", item=item)
    assert list(on_the_cards(desk.table)) == ["Ash"]
    desk.dee.do("call_ready_roll", item=item, member=desk.bryn, again="on")
    assert set(on_the_cards(desk.table)) == {"Ash", "Bryn"}


def test_it_waits_for_its_scene_and_can_be_edited(desk):
    mill = desk.prepare("The Mill")
    item = desk.add("prepare_roll", "Haggle", prepared=mill, twist="on", **CHARM)
    desk.dee.refused("call_ready_roll", 409, item=item)
    desk.dee.refused("edit_roll", item=item, challenge="novice")
    desk.dee.do("edit_roll", item=item, challenge="adept", secret="on")
    assert on_the_desk(desk.table, mill) == {"Ash": "50%", "Bryn": "50%"}
    desk.dee.do("start_prepared_scene", prepared=mill)
    desk.dee.do("call_ready_roll", item=item)
    assert len(desk.table.cards()) == 2
    assert "Haggle" not in desk.ana.receives()


def test_its_reason_is_checked_for_secret_names_when_it_is_called(desk):
    desk.table.npc("Orsino", hidden="on")
    item = desk.add("prepare_roll", "Spot Orsino", scene=desk.scene, **CHARM)
    assert "Orsino" in desk.dee.refused("call_ready_roll", item=item)

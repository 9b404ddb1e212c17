import pytest

from campaigns.engine.state import TableState
from campaigns.models import PreparedScene, Scene
from campaigns.models.d12 import Battle
from campaigns.models.d20 import Fight
from tests.campaigns.test_routes import RULESETS
from tests.support.d12_table import D12Table
from tests.support.table import Table


def prepare(table, **fields):
    table.director.do("prepare_scene", **{"title": "Zinn", "description": "Zlamps"} | fields)
    return PreparedScene.objects.latest("pk")


def on_stage(table):
    state = TableState(table.campaign)
    return {each.character.name: each.hidden for each in state.cast_of(state.scenes[-1])}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_is_secret_until_one_tap_starts_it_and_undo_puts_it_back(db, ruleset):
    table = Table(ruleset=ruleset)
    lead = RULESETS[ruleset].lead(table)
    prepared = prepare(table)
    table.director.do("prepare_npc", prepared=prepared, name="Zhost")
    table.director.do("prepare_npc", prepared=prepared, name="Zspy", hidden="on")
    sent = table.ana.receives() + table.ana.html("stream/", page="prep")
    assert not any(secret in sent for secret in ("Zinn", "Zhost", "Zspy"))
    assert "Zinn" in table.director.reads("prep/")
    assert "Start what you prepared Zinn" in table.director.reads("do/start_scene/")
    table.director.do("start_prepared_scene", prepared=prepared)
    assert "Zlamps" in table.ana.reads()
    assert on_stage(table) == {lead.character.name: False, "Zhost": False, "Zspy": True}
    table.director.refused("start_prepared_scene", 409, prepared=prepared)
    table.director.do("undo")
    assert (PreparedScene.objects.get(), Scene.objects.count()) == (prepared, 0)


def test_its_cast_enters_but_for_those_who_lurk_or_have_left(table, ash, bryn):
    host, spy, gone, cut = (table.npc(n, hidden="on") for n in ("Host", "Zspy", "Gone", "Cut"))
    prepared = prepare(table, cast=[host, gone], lurking=[cut])
    table.director.do("edit_prepared_scene", prepared=prepared, cast=[host, gone, spy])
    table.director.do("edit_prepared_scene", prepared=prepared, lurking=[spy])
    table.director.do("remove_character", member=gone)
    table.director.do("start_prepared_scene", prepared=prepared, leads=[ash])
    assert on_stage(table) == {"Ash": False, "Host": False, "Zspy": True}
    assert "Zspy" not in table.ana.receives()


def test_a_description_that_gives_a_name_away_is_warned_of(table):
    host, spy = table.npc("Host", hidden="on"), table.npc("Zspy", hidden="on")
    prepared = prepare(table, description="Host greets Zspy.", cast=[host], lurking=[spy])
    assert "names Zspy," in table.director.refused("start_prepared_scene", prepared=prepared)


def test_the_fight_left_behind_ends_before_the_prepared_one_begins(table, ash):
    table.director.do("start_scene", title="Quay", cast=[ash, table.npc("Thug")])
    table.director.do("start_fight", scene=Scene.objects.get())
    prepared = prepare(table)
    table.director.do("set_encounter", prepared=prepared, name="Ambush")
    table.director.do("reinforce", fight=Fight.objects.get(scene=None), name="Guard")
    table.director.do("start_prepared_scene", prepared=prepared)
    story = table.ana.reads()
    assert story.index("Stage Play ends") < story.rindex("Stage Play begins")


def test_the_battle_left_behind_ends_before_the_prepared_one_begins(db):
    table = D12Table()
    table.gm.do("start_battle", scene=table.scene, zones="Yard")
    prepared = prepare(table)
    table.gm.do("prepare_battle", name="Ambush", zones="Hall")
    table.gm.do("set_battle", prepared=prepared, battle=Battle.objects.get(name="Ambush"))
    table.gm.do("start_prepared_scene", prepared=prepared)
    story = table.ana.reads()
    assert story.index("Battle ends") < story.rindex("Battle begins")

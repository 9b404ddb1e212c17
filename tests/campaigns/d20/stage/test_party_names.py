"""A party, and whoever is brought into one, goes only by names that Players may know."""

import pytest

from campaigns.engine.state import TableState
from campaigns.models import PreparedScene, Scene
from campaigns.models.d20 import Fight as Encounter
from characters.in_play.d20.board import Board
from tests.support.fights import Fight


@pytest.fixture
def fight(table, ash):
    return Fight(table, ash, goblins=2)


def seen_parties(table):
    (board,) = Board.all(TableState(table.campaign))
    return [party.name for party in board.parties if not board.is_hidden(party)]


def lurk(table, fight, name, **fields):
    table.director.do("reinforce", fight=fight.board.fight, name=name, hidden="on", **fields)


def test_a_hidden_party_takes_the_name_of_whoever_joins_it_in_sight(table, fight):
    lurk(table, fight, "Zisolde")
    table.director.do("change_side", member=fight.goblin(1), party=fight.party("Zisolde"))
    assert seen_parties(table) == ["Goblins", "Leads", "Goblin"]
    assert "Zisolde" not in table.ana.receives()


@pytest.mark.parametrize("party_name", ["", "Zassassins"])
def test_one_shown_under_an_alias_does_not_name_the_rest(table, fight, party_name):
    lurk(table, fight, "Zsniper", count=2, party_name=party_name)
    table.director.do("edit_character", member=table.member("Zsniper 2"), hidden="", alias="Beggar")
    assert seen_parties(table) == ["Goblins", "Leads", "Beggar"]
    received = table.ana.receives()
    assert "Zsniper" not in received
    assert "Zassassins" not in received


def test_a_party_shown_whole_keeps_the_name_that_was_typed(table, fight):
    lurk(table, fight, "Sniper", count=2, party_name="The Watch")
    party = fight.party("The Watch")
    table.director.do("hide_party", party=party)
    table.director.do("hide_party", party=party, hidden="on")
    table.director.do("edit_character", member=table.member("Sniper 2"), hidden="")
    assert seen_parties(table) == ["Goblins", "Leads", "The Watch"]


def test_merging_with_the_hidden_as_a_fight_starts_does_not_name_them(table, ash):
    table.director.do("start_scene", title="The quay", cast=ash)
    scene = Scene.objects.get()
    hidden, guard = table.npc("Zisolde", scene=scene, hidden="on"), table.npc("Guard", scene=scene)
    form = table.director.get("do/start_fight/", scene=scene.pk).context["form"]
    same = {f"party_{guard.pk}": form.initial[f"party_{hidden.pk}"]}
    table.director.do("start_fight", scene=scene, overrule="on", **same)
    assert seen_parties(table) == ["Guard", "Leads"]


def test_those_from_the_cast_come_in_under_the_alias(table, fight):
    table.director.do("add_npc", name="Zspy", count=2)
    spies = [table.member("Zspy 1"), table.member("Zspy 2")]
    table.director.do("reinforce", fight=fight.board.fight, members=spies, alias="Monk")
    received = table.ana.receives()
    assert "Monk 1, Monk 2" in received
    assert "Zspy" not in received


def test_a_party_of_one_is_not_said_to_include_itself(table, fight):
    table.director.do("add_npc", name="Zspy")
    spy = table.member("Zspy")
    table.director.do("reinforce", fight=fight.board.fight, members=spy, alias="Monk")
    assert "Monk joins the fight" in table.ana.reads()


def test_a_disguise_in_an_encounter_waits_until_it_starts(table, ash):
    duke = table.npc("Orsino")
    table.director.do("start_scene", title="The quay", cast=ash)
    table.director.do("prepare_encounter", name="Ambush")
    encounter = Encounter.objects.get()
    table.director.do("reinforce", fight=encounter, members=duke, alias="Zmask")
    assert "Zmask" in table.director.reads("prep/")
    assert "Zmask" not in table.ana.receives()
    event = table.director.do("start_encounter", fight=encounter, scene=Scene.objects.get())
    assert seen_parties(table) == ["Leads", "Zmask"]
    assert "Orsino" not in str(event.facts)


@pytest.mark.parametrize("with_the_scene", [True, False])
def test_one_who_stays_hidden_in_a_scene_stays_so_in_its_encounter(table, ash, with_the_scene):
    table.director.do("prepare_scene", title="The ball")
    prepared = PreparedScene.objects.get()
    table.director.do("prepare_npc", prepared=prepared, name="Zisolde", hidden="on")
    table.director.do("prepare_encounter", name="Ambush")
    encounter = Encounter.objects.get()
    table.director.do("reinforce", fight=encounter, members=table.member("Zisolde"))
    party = Board(TableState(table.campaign), encounter).parties[-1]
    table.director.do("reinforce", fight=encounter, name="Guard", party=party)
    if with_the_scene:
        table.director.do("set_encounter", prepared=prepared, fight=encounter)
    table.director.do("start_prepared_scene", prepared=prepared)
    if not with_the_scene:
        table.director.do("start_encounter", fight=encounter, scene=Scene.objects.get())
    assert seen_parties(table) == ["Leads", "Guard"]
    assert "Zisolde" not in table.ana.receives()


def test_and_when_the_encounter_starts_without_its_scene(table, ash):
    table.director.do("start_scene", title="The quay", cast=ash)
    table.director.do("add_npc", name="Zisolde")
    isolde = table.member("Zisolde")
    table.director.do("prepare_scene", title="The ball", lurking=isolde)
    table.director.do("prepare_encounter", name="Ambush")
    encounter = Encounter.objects.get()
    table.director.do("reinforce", fight=encounter, members=isolde, name="Guard")
    table.director.do("set_encounter", prepared=PreparedScene.objects.get(), fight=encounter)
    table.director.do("start_encounter", fight=encounter, scene=Scene.objects.get())
    assert seen_parties(table) == ["Leads", "Guard"]
    assert "Zisolde" not in table.ana.receives()


def test_a_lead_who_goes_it_alone_names_their_party(table, ash, fight):
    table.director.do("change_side", member=ash)
    assert seen_parties(table)[-1] == "Ash"

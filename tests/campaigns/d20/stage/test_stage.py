import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.state import TableState
from campaigns.models.d20 import Fight as FightRow
from characters.in_play.d20.board import Board
from rules.models.d20 import NpcTemplate
from tests.support.content import starter
from tests.support.fights import Fight, arm, teach


@pytest.fixture
def fight(table, ash, bryn):
    return Fight(table, ash, bryn)


def acting(fight):
    return [party.name for party in fight.board.parties if party.in_action]


def order(table):
    (board,) = Board.all(TableState(table.campaign))
    return [(party.name, len(board.members_of(party))) for party in board.parties]


def scene_with_goblins(table, ash):
    table.director.do("start_scene", title="Ambush", cast=[ash])
    (scene,) = TableState(table.campaign).scenes
    goblin = starter(NpcTemplate, "Goblin")
    table.director.do("add_npc", template=goblin, count=6, scene=scene)
    return scene, table.npc("The Watch", scene=scene)


def test_a_scenes_cast_falls_into_parties_with_the_leads_last(table, ash):
    scene, _ = scene_with_goblins(table, ash)
    table.director.do("start_fight", scene=scene)
    assert order(table) == [("Goblins", 6), ("The Watch", 1), ("Leads", 1)]
    table.director.refused("start_fight", 409, scene=scene)


def test_the_director_sets_the_order_and_the_sides(table, ash):
    scene, watch = scene_with_goblins(table, ash)
    table.director.do(
        "start_fight", scene=scene, leads_first="on", **{f"party_{watch.pk}": "Leads"}
    )
    assert order(table) == [("Leads", 2), ("Goblins", 6)]


def test_foes_can_be_brought_in_as_the_fight_starts(table, ash):
    table.director.do("start_scene", title="Ambush", cast=[ash])
    foes = {"template": starter(NpcTemplate, "Goblin"), "count": 6, "newcomer": "The Watch"}
    table.director.do(
        "start_fight", leads_first="on", **foes, scene=TableState(table.campaign).scenes
    )
    assert order(table) == [("Leads", 1), ("Goblins", 6), ("The Watch", 1)]


def test_a_round_is_each_party_acting_once(fight):
    seen = []
    for _ in range(4):
        seen.append((fight.board.fight.round, *acting(fight)))
        fight.end_turn()
    assert seen == [(2, "Goblins"), (2, "Leads"), (3, "Goblins"), (3, "Leads")]


def test_two_director_tabs_end_one_turn(table, fight):
    row = fight.board.fight
    table.director.do("end_turn", fight=row, turn=row.turn)
    table.director.refused("end_turn", 409, fight=row, turn=row.turn)
    assert acting(fight) == ["Leads"]


def test_a_player_ends_the_turn_only_when_the_others_are_done(table, ash, bryn, fight):
    row = fight.board.fight
    table.ana.refused("end_turn", 403, fight=row, turn=row.turn)
    fight.end_turn()
    assert "Still to act: Bryn" in table.ana.refused("end_turn", fight=row, turn=row.turn + 1)
    table.ben.do("hold", member=bryn)
    table.ana.do("end_turn", fight=row, turn=row.turn + 1)
    assert acting(fight) == ["Goblins"]


def test_actions_are_two_a_turn_only_in_action_and_never_banked(table, ash, fight):
    assert "On Cue" in table.ana.refused("interact", member=ash)
    for _ in range(3):
        fight.end_turn()
    table.ana.do("interact", member=ash, text="Snuffs the torch")
    table.ana.do("move", member=ash, toward=fight.goblin(1))
    assert "no Action left" in table.ana.refused("interact", member=ash)
    table.director.do("give_back", member=ash)
    table.ana.do("interact", member=ash)


def test_change_equipment_costs_an_action_only_in_stage_play(table, ash, fight):
    sword = arm(ash, "Sword")
    assert "On Cue" in table.ana.refused("stow", member=ash, item=sword)
    fight.end_turn()
    table.ana.do("stow", member=ash, item=sword)
    table.ana.do("wield", member=ash, item=sword)
    assert fight.spent(ash) == (2, False)
    table.director.do("end_fight", fight=fight.board.fight)
    table.ana.do("stow", member=ash, item=sword)


def test_someone_revived_in_action_has_that_turns_actions(table, ash, bryn, fight):
    table.director.do("damage", members=bryn, amount=10)
    fight.end_turn()
    assert "Dropped" in table.ben.refused("interact", member=bryn)
    mend = {"member": ash, "skill": teach(ash, "Mend"), "targets": bryn}
    assert "reaches only to Melee" in table.ana.refused("use_skill", **mend)
    table.ana.do("move", member=ash, toward=bryn)
    table.ana.do("use_skill", **mend)
    assert (fight.damage(bryn), fight.board.actions_left(bryn)) == (7, 2)


def test_move_shifts_one_band_each_way(table, ash, fight):
    fight.end_turn()
    goblin, bands = fight.goblin(1), []
    for way in ("toward", "away", "away", "away"):
        table.director.do("move", member=ash, overrule="on", **{way: goblin})
        bands.append(fight.distance(ash, goblin))
    assert bands == ["Melee", "Nearby", "In Range", "Distant"]
    assert "Ash Distant Goblin 1" in table.ben.reads()
    table.director.refused("move", 409, member=ash, away=goblin)


def test_removing_the_last_party_in_action_opens_the_next_round_refreshed_once(table, ash, fight):
    fight.reinforce("Toll Troll", name="Troll")
    troll = table.member("Troll")
    table.director.do("change_side", member=troll, party=fight.party("Goblins"))
    fight.end_turn()
    table.director.do("damage", members=troll, amount=9)
    before = fight.board.fight.round
    table.director.do("remove_party", party=fight.party("Leads"))
    assert (fight.board.fight.round, acting(fight)) == (before + 1, ["Goblins"])
    assert fight.damage(troll) == 7


def test_a_party_that_flees_leaves_the_scene_and_its_fallen_behind(table, fight):
    table.director.do("damage", members=fight.goblin(1), amount=4)
    table.director.do("remove_party", party=fight.party("Goblins"), flees="on")
    cast = TableState(table.campaign).cast_of(fight.scene)
    assert [each.shown_name for each in cast] == ["Ash", "Bryn", "Goblin 1"]


def test_a_party_that_is_all_out_is_passed_over(table, fight):
    fight.end_turn()
    table.director.do("damage", members=[fight.goblin(n) for n in (1, 2, 3)], amount=4)
    fight.end_turn()
    assert acting(fight) == ["Leads"]


def test_the_turn_passes_through_a_hidden_party_without_a_trace(table, fight):
    before = table.ana.html("stream/")
    fight.reinforce("Moor Hound", name="Lurker", count=2, hidden="on")
    table.director.do("reorder_party", party=fight.party("Lurkers"))
    assert table.ana.html("stream/") == before
    turn = fight.board.fight.turn
    fight.end_turn()
    assert (acting(fight), fight.board.fight.turn) == (["Lurkers", "Leads"], turn + 1)
    assert "Leads · In Action" in table.ana.reads()
    assert "Lurker" not in table.ana.receives() + table.director.html("screen/")
    assert "Lurker" not in table.director.html("stream/", page="screen", after=0)


def test_a_hidden_attacker_is_felt_but_not_named(table, ash, fight):
    teach(ash, "Parry")
    fight.reinforce("Goblin", name="Lurker", hidden="on", party=fight.party("Goblins"))
    table.director.do("attack", members=table.member("Lurker"), target=ash, close_in="on", dice="9")
    assert "Someone unseen hits Ash for 2" in table.ana.reads()
    table.ana.do("cue", card=fight.offers()[0])
    assert fight.damage(ash) == 2
    assert "Lurker" not in table.ana.receives()


def test_an_npc_under_an_alias_attacks_and_goes_out_with_its_name_kept(table, ash, fight):
    fight.reinforce("Goblin", name="Mordaunt", alias="Hooded figure")
    villain = table.member("Mordaunt")
    table.director.do("attack", members=villain, target=ash, dice="9", overrule="on")
    table.director.do("damage", members=villain, amount=4)
    table.director.do("undo")
    table.director.do("damage", members=villain, amount=4)
    assert "Hooded figure is Out" in table.ana.reads()
    assert "Mordaunt" not in table.ana.receives() + table.ana.html(
        "menu/fighter/", member=villain.pk
    )
    assert "Nothing that you can read" in table.ana.reads("history/", q="mordaunt")


def test_players_see_an_npcs_state_in_words_until_it_is_opened(table, fight):
    table.director.do("damage", members=fight.goblin(1), amount=3)
    assert "Goblin 1 Badly hurt" in table.ana.reads()
    assert "1/4" not in table.ana.receives()
    table.director.do("edit_character", member=fight.goblin(1), opened="on")
    assert "Goblin 1 1/4" in table.ana.reads()


def test_durations_end_when_they_should(table, ash, bryn, fight):
    fight.end_turn()
    table.ana.do("use_skill", member=ash, skill=teach(ash, "Go Limp"))
    table.ana.do("use_skill", member=ash, skill=teach(ash, "Borrowed Voice"))
    table.ben.do(
        "use_skill", member=bryn, skill=teach(bryn, "Pick Them Out"), targets=fight.goblin(1)
    )
    fight.end_turn()
    assert fight.conditions(ash) == ["In the Wings", "Borrowed Voice"]
    assert "Spotlit" in table.ana.reads()
    fight.end_turn()
    assert (fight.conditions(ash), fight.conditions(fight.goblin(1))) == (
        ["Borrowed Voice"],
        ["Spotlit"],
    )
    table.director.do("end_fight", fight=fight.board.fight)
    assert (fight.conditions(ash), fight.conditions(fight.goblin(1))) == (["Borrowed Voice"], [])
    table.director.do("end_scene", scene=fight.scene)
    assert fight.conditions(ash) == []


def test_ending_the_scene_ends_its_fight(table, fight):
    table.director.do("end_scene", scene=fight.scene)
    assert not FightRow.objects.exists()


def test_an_encounter_prepared_in_secret_starts_with_one_command(table, ash):
    table.director.do("prepare_encounter", name="Toll trouble")
    encounter = FightRow.objects.get()
    add = {"fight": encounter, "template": starter(NpcTemplate, "Goblin")}
    table.director.do("reinforce", count=6, **add)
    table.director.do("reinforce", name="Sniper", hidden="on", **add)
    leads = Board(TableState(table.campaign), encounter).parties[0]
    table.director.do("reorder_party", party=leads, later="on")
    table.director.do("start_scene", title="The Bridge", cast=[ash])
    seen = table.ana.receives() + table.ana.html("stream/", page="encounters")
    assert not any(word in seen for word in ("Toll trouble", "Goblin", "Sniper"))
    (scene,) = TableState(table.campaign).scenes
    assert "Toll trouble" in table.director.reads("do/start_fight/", scene=scene.pk)
    table.director.do("start_encounter", fight=encounter, scene=scene)
    assert order(table) == [("Goblins", 6), ("Leads", 1), ("Sniper", 1)]
    assert "Goblins · In Action" in table.ana.reads()
    assert not any(word in table.ana.receives() for word in ("Toll trouble", "Sniper"))


def test_the_big_screen_shows_only_what_all_players_may_see(table, ash, fight):
    table.director.do("fate", question="Does the troll wake?", secret="on")
    table.ana.do("say", text="psst", secret="on")
    for person in (table.director, table.ana):
        sent = person.html("screen/") + person.html("stream/", page="screen", after=0)
        assert "Goblins" in sent
        assert [secret for secret in ("troll", "psst", "4/4") if secret in sent] == []
        # A line is drawn once for all screens, and the big one hides its star.
        assert set(re.findall(r'hx-post="[^"]*/do/(\w+)/', sent)) <= {"star"}


def test_the_tables_query_count_does_not_grow_with_combatants(table, fight):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.director.html()
        return len(made)

    few = queries()
    fight.reinforce("Rival Duellist", count=9)
    assert queries() == few


def test_numbers_say_nothing_of_those_waiting_in_an_encounter(table, ash):
    table.director.do("prepare_encounter", name="Later")
    goblin = starter(NpcTemplate, "Goblin")
    table.director.do("reinforce", fight=FightRow.objects.get(), template=goblin, count=6)
    scene_with_goblins(table, ash)
    assert "Goblin 1 to Goblin 6 enter" in table.ana.reads()


def test_long_names_are_cut_short_on_the_stage(table, fight):
    fight.reinforce("Goblin", count=2, name="Captain of the Nine Salt Marshes")
    page = table.ana.reads()
    assert "Captain of the Nine Sal… 2" in page
    assert "Captain of the Nine Sal… · On Cue" in page

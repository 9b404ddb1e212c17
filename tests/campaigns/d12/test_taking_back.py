"""One action goes from under later ones, at a Three Phases table."""

import pytest

from tests.support import battles
from tests.support.battles import board, chance, end_turn
from tests.support.table import snapshot
from tests.support.taking_back import built_on, only_it_goes


@pytest.fixture
def battle(table):
    battles.start(table)
    battles.close_in(table)
    return table


def harm(table, member, amount, **fields):
    return table.gm.do("harm", members=member, amount=amount, **fields)


def ogre_attacks_last(battle):
    end_turn(battle, overrule="on")
    battle.gm.do("harm", members=battle.hounds, amount=99)
    return battle.gm.do("npc_attack", members=battle.ogre, attack="Club", target=battle.ines)


def test_harm_goes_from_under_other_hits(table):
    mistake, _ = harm(table, table.ines, 3), harm(table, table.ines, 2)
    only_it_goes(table, mistake)
    assert table.sheet(table.ines).harm == 2


def test_a_hit_that_put_them_out_only_because_of_the_mistake_is_listed(table):
    limit = table.sheet(table.ines).harm_limit
    mistake, last = harm(table, table.ines, limit - 1), harm(table, table.ines, 3)
    assert built_on(table, mistake) == [last]
    assert not table.sheet(table.ines).down


def test_calm_still_clears_the_harm_that_a_healing_had(table):
    table.gm.do("begin_tension", scene=table.scene, consequences="The gate falls")
    harm(table, [table.ines, table.oru], 3)
    mistake = harm(table, table.ines, 3, heal="on")
    table.gm.do("begin_calm", scene=table.scene, clear="on")
    only_it_goes(table, mistake)
    assert table.sheet(table.ines).harm == 0


def test_an_attack_that_ended_the_turn_goes_and_the_next_turn_stays(battle):
    mistake = ogre_attacks_last(battle)
    assert board(battle).battle.round == 2
    assert battle.sheet(battle.ines).harm
    battle.ana.do("roll_chance", member=battle.ines, dice="3 4")
    harm(battle, battle.ines, 1)
    only_it_goes(battle, mistake)
    assert (battle.sheet(battle.ines).harm, chance(battle, battle.ines)) == (1, 7)
    assert (board(battle).battle.round, board(battle).battle.acting) == (2, "players")


def test_with_nothing_played_since_the_turn_goes_back_too(battle):
    mistake = ogre_attacks_last(battle)
    harm(battle, battle.oru, 1)
    only_it_goes(battle, mistake)
    assert (board(battle).battle.round, board(battle).battle.acting) == (1, "npcs")


def test_chance_that_is_given_back_has_lapsed_by_the_next_round(battle):
    battle.ana.do("roll_chance", member=battle.ines, dice="3 4")
    mistake = battle.gm.do("set_chance", member=battle.ines, chance=0)
    end_turn(battle, overrule="on"), end_turn(battle, overrule="on")
    only_it_goes(battle, mistake)
    assert chance(battle, battle.ines) == 0


def test_a_move_takes_the_attack_made_from_there(battle):
    mistake = battle.ana.do("move", members=battle.ines, zone=battle.bridge)
    battle.ben.do("roll_chance", member=battle.oru)
    attack = battle.gm.do("attack", member=battle.ines, overrule="on")
    assert built_on(battle, mistake) == [attack]
    assert [battle.sheet(hound).harm for hound in battle.hounds] == [0, 0]


def test_a_calm_card_does_not_come_back_in_tension(table):
    table.gm.do("call_task", members=table.ines)
    mistake = table.ana.do("try_task", card=table.card())
    table.gm.do("begin_tension", scene=table.scene, consequences="The gate falls")
    only_it_goes(table, mistake)
    assert table.cards() == []


def test_calm_stays_when_the_harm_that_put_them_out_goes(table):
    table.gm.do("begin_tension", scene=table.scene, consequences="The gate falls")
    harm(table, table.ines, 2)
    mistake = harm(table, table.ines, 99)
    table.gm.do("begin_calm", scene=table.scene, clear="on")
    only_it_goes(table, mistake)
    assert table.sheet(table.ines).harm == 0


def test_a_later_healing_does_all_that_it_could_have(table):
    harm(table, table.ines, 5)
    mistake, _ = harm(table, table.ines, 4, heal="on"), harm(table, table.ines, 3, heal="on")
    only_it_goes(table, mistake)
    assert table.sheet(table.ines).harm == 2


def test_undoing_the_ruling_on_an_exploit_leaves_the_roll(battle):
    battle.gm.do("reveal_weakness", member=battle.ogre, weakness="Bad Knee")
    battle.ana.do("battle_task", member=battle.ines, aim=f"{battle.ogre.pk}:Bad Knee", dice="12")
    waiting = snapshot()
    battle.gm.do("confirm_exploit", card=battle.card(), denied="on")
    battle.gm.do("undo")
    assert snapshot() == waiting

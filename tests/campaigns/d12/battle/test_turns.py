from tests.support.battles import board, chance, close_in, end_turn, start, where
from tests.support.table import told


def test_each_kind_of_action_comes_once_a_round_and_the_attack_is_last(t):
    ana, ines, c = t.ana, t.ines, t.content
    assert "has not rolled" in ana.refused("use_tactic", member=ines, tactic=c.lunge)
    ana.do("roll_chance", member=ines, dice="6 6")
    assert "this round's Chance roll" in ana.refused("roll_chance", member=ines)
    assert "not linked" in ana.refused("move", members=ines, zone=t.tower)
    ana.do("move", members=ines, zone=t.bridge)
    assert "this round's Move" in ana.refused("move", members=ines, zone=t.tower)
    ana.do("use_tactic", member=ines, tactic=c.lunge)
    again = ana.refused("use_tactic", member=ines, tactic=c.bind_wounds, target=ines)
    assert "this round's Tactic" in again
    ana.do("attack", member=ines)
    assert "turn is over" in ana.refused("battle_task", member=ines, aim=6)
    assert "turn is over" in ana.refused("use_tactic", member=ines, tactic=c.size_up, target=t.ogre)
    end_turn(t)
    assert "NPCs' turn" in t.ben.refused("move", members=t.oru, zone=t.bridge)
    end_turn(t)
    assert t.sheet(ines).conditions == []
    assert "has not rolled" in ana.refused("use_tactic", member=ines, tactic=c.lunge)
    ana.do("roll_chance", member=ines, dice="1 1")
    assert "costs 4 Chance, and Ines has 2" in ana.refused(
        "use_tactic", member=ines, tactic=c.lunge
    )


def test_the_gm_may_overrule_and_a_player_may_not(t):
    t.ana.refused("move", members=t.ines, zone=t.tower, overrule="on")
    event = t.gm.do("move", members=t.ines, zone=t.tower, overrule="on")
    assert where(t, t.ines) == "Tower"
    assert "Tower is not linked to Yard." in told(event)[0].asides
    t.gm.do("use_tactic", member=t.ines, tactic=t.content.lunge, overrule="on")
    assert chance(t, t.ines) == 0
    t.ana.refused("attack", 403, member=t.ines, waive="on")
    t.gm.do("attack", member=t.ines, waive="on")
    assert t.sheet(t.ogre).harm == 0


def test_a_player_acts_only_for_their_own_character(t):
    for who in (t.oru, t.ogre):
        t.ana.refused("move", 409, members=who, zone=t.bridge)
        t.ana.refused("move", 409, members=[t.ines, who], zone=t.bridge)
        for name in ("roll_chance", "attack", "battle_task"):
            t.ana.refused(name, 409, member=who, aim=6)
    t.ana.refused("use_tactic", 409, member=t.ines, tactic=t.content.dash)


def test_a_tap_from_an_earlier_turn_is_refused(t):
    battle = board(t).battle
    end_turn(t)
    end_turn(t)
    t.gm.refused("end_turn", 409, battle=battle, turn=battle.turn)
    t.ana.refused("attack", 409, member=t.ines, turn=battle.turn)


def test_chance_takes_one_two_or_three_real_dice(t):
    t.gm.do("give_edge", members=t.ines, edge="disadvantage")
    t.gm.do("give_edge", members=t.oru, edge="advantage")
    for dice in ("3 4", "7", "0", "x"):
        t.ana.refused("roll_chance", member=t.ines, dice=dice)
    (line,) = told(t.ana.do("roll_chance", member=t.ines, dice="4"))
    assert (line.throws[0].typed, line.details) == (True, ("Disadvantage: 1d6.",))
    (line,) = told(t.ben.do("roll_chance", member=t.oru))
    assert (len(line.throws[0].faces), sum(line.throws[0].faces)) == (3, chance(t, t.oru))
    assert [len(t.sheet(each).conditions) for each in (t.ines, t.oru)] == [1, 0]
    assert t.ana.html().count("tactic lit") == 2


def test_the_attacker_places_the_remainder_and_no_more(t):
    t.ana.do("move", members=t.ines, zone=t.bridge)
    dialog = t.ana.html("do/attack/", member=t.ines.pk)
    assert f'value="{t.hounds[0].pk}" checked' in dialog
    assert "Spear: 4." in dialog
    assert "exactly 1 enemy" in t.ana.refused("attack", member=t.ines, extra=t.hounds)
    t.ana.refused("attack", member=t.ines, extra=t.ogre)
    t.ana.refused("attack", 409, member=t.ines, shown=f"5 {t.hounds[0].pk}")
    t.ana.do("attack", member=t.ines, extra=t.hounds[1])
    assert [t.sheet(hound).harm for hound in t.hounds] == [2, 3]


def test_an_attack_bonus_is_no_harder_a_target(t):
    t.ana.do("roll_chance", member=t.ines, dice="6 6")
    t.ana.do("use_tactic", member=t.ines, tactic=t.content.lunge)
    (line,) = told(t.ben.do("battle_task", member=t.oru, aim=f"{t.ines.pk}:", dice="5"))
    assert (line.throws[0].needs, line.throws[0].verdict) == ("needs 5", "Success")


def test_effects_heal_give_a_move_and_keep_their_limit(t):
    c = t.content
    t.gm.do("harm", members=t.ines, amount=12)
    assert "is Out" in t.ana.refused("roll_chance", member=t.ines)
    t.ben.do("roll_chance", member=t.oru, dice="6 6")
    t.ben.do("use_tactic", member=t.oru, tactic=c.bind_wounds, target=t.ines)
    assert t.sheet(t.ines).harm == 9
    t.ben.do("use_tactic", member=t.oru, tactic=c.dash)
    for zone in (t.bridge, t.tower):
        t.ben.do("move", members=t.oru, zone=zone)
    t.ben.refused("move", members=t.oru, zone=t.bridge)
    end_turn(t)
    end_turn(t)
    t.ben.do("roll_chance", member=t.oru, dice="6 6")
    reason = t.ben.refused("use_tactic", member=t.oru, tactic=c.bind_wounds, target=t.ines)
    assert "1 use per Battle" in reason


def test_npcs_may_act_first_and_the_order_changes_between_rounds(table):
    t = start(table, npcs_first="on")
    t.gm.do("set_order", battle=board(t).battle, first="players")
    turns = []
    for _ in range(4):
        turns.append((board(t).battle.round, board(t).battle.acting))
        end_turn(t)
    assert turns == [(1, "npcs"), (1, "players"), (2, "players"), (2, "npcs")]


def test_the_action_that_ends_a_round_is_filed_under_it(t):
    close_in(t)
    t.gm.do("harm", members=t.hounds, amount=3)
    end_turn(t)
    event = t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    assert (event.round, board(t).battle.round) == (1, 2)
    assert [t.sheet(each).harm for each in (t.ines, t.oru)] == [4, 4]


def test_allies_and_bystanders_are_not_engaged(t):
    t.gm.do("change_side", member=t.hounds[0], side="players")
    t.gm.do("change_side", member=t.hounds[1], side="neither")
    t.ana.do("move", members=t.ines, zone=t.bridge)
    t.ana.do("attack", member=t.ines)
    assert [t.sheet(hound).harm for hound in t.hounds] == [0, 0]
    t.gm.do("move", members=t.hounds[0], zone=t.tower)
    t.gm.do("npc_attack", members=t.hounds[0], attack="Attack")
    assert t.sheet(t.ogre).harm == 3


def test_a_gms_task_lists_those_out_of_reach_rather_than_a_button_for_each(t):
    t.gm.do("muster", zone=t.yard, template=t.content.hound, count=9)
    dialog = t.gm.html("do/battle_task/", member=t.oru.pk)
    assert dialog.count('name="aim"') == 9
    assert f'<option value="{t.ogre.pk}:">Ogre: needs 9' in dialog
    assert "<select" not in t.ben.html("do/battle_task/", member=t.oru.pk)
    assert "Choose whom" in t.gm.refused("battle_task", member=t.oru, aim="listed")
    t.gm.do("battle_task", member=t.oru, aim="listed", other=f"{t.ogre.pk}:", dice="9")
    assert "Oru tries a Task against Ogre" in t.ben.reads()

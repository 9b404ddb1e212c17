"""No bonus, turn, provoked Attack or Chance is lost without a word to whoever loses it."""

import pytest

from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.battles import board, close_in, end_turn


def turn(t):
    battle = board(t).battle
    return {"battle": battle, "turn": battle.turn}


def acting(t):
    return board(t).battle.acting


def hide(t, name="Lurker"):
    t.gm.do("muster", zone=t.tower, name=name, presence=4, hidden="on")
    return t.member(name)


@pytest.fixture
def ogres_turn(t):
    """The Ogre is the last NPC in sight, and has both Characters in reach."""
    close_in(t)
    t.gm.do("harm", members=t.hounds, amount=3)
    end_turn(t)


@pytest.fixture
def knee_found(t):
    """By Ines, who gains +3 Attack whenever she exploits a Weakness."""
    bonus = row("i_exploit", "attack_bonus", amount=3, lasts="next_turn")
    t.content.tracker.effects = stored(bonus)
    t.content.tracker.save()
    announce_change(t.content.pack)
    close_in(t)
    t.gm.do("reveal_weakness", member=t.ogre, weakness="Bad Knee")
    t.ana.do("battle_task", member=t.ines, aim=f"{t.ogre.pk}:Bad Knee", dice="9")


@pytest.mark.parametrize(("denied", "harm"), [("", 8), ("on", 5)])
def test_an_attack_waits_for_the_gms_word_on_an_exploit(t, knee_found, denied, harm):
    t.ana.refused("attack", member=t.ines)
    assert "btn-primary" not in t.ana.html("do/attack/", member=t.ines.pk)
    t.gm.do("confirm_exploit", card=t.card(), denied=denied)
    t.ana.do("attack", member=t.ines)
    assert t.sheet(t.ogre).harm == harm


def test_an_exploit_holds_up_only_those_whom_it_could_help(t, knee_found):
    t.ben.refused("attack", member=t.oru)
    t.ben.do("move", members=t.oru, zone=t.bridge)
    t.ben.do("attack", member=t.oru)
    t.gm.do("attack", member=t.ines, overrule="on")
    assert t.sheet(t.ogre).harm == 5


def test_an_npc_waits_for_the_word_that_would_provoke_it(t, knee_found):
    t.gm.do("change_side", member=t.hounds[0], side="players")
    t.gm.do("place", zone=t.tower, members=t.hounds[0])
    t.gm.refused("npc_attack", members=t.hounds[0], attack="Attack")
    t.gm.do("confirm_exploit", card=t.card())
    t.gm.do("npc_attack", members=t.hounds[0], attack="Attack")


@pytest.mark.parametrize("last", ["attacks", "passes", "falls", "is cut short"])
def test_the_gm_is_warned_before_a_hidden_npc_loses_its_turn(t, ogres_turn, last):
    hide(t)
    command, fields = {
        "attacks": ("npc_attack", {"members": t.ogre, "attack": "Sweep"}),
        "passes": ("attack", {"member": t.ogre, "waive": "on"}),
        "falls": ("harm", {"members": t.ogre, "amount": 18}),
        "is cut short": ("end_turn", turn(t)),
    }[last]
    if last == "falls":
        t.gm.do("harm", members=t.hounds[0], amount=3, heal="on")
        t.gm.do("attack", member=t.hounds[0])
    assert "Lurker" in t.gm.refused(command, **fields)
    t.gm.do(command, **fields, overrule="on")
    assert acting(t) == "players"
    seen = t.ana.receives()
    assert not any(word in seen for word in ("Lurker", "overruled"))


@pytest.mark.parametrize("done", ["waits", "is Out", "stands aside"])
def test_a_hidden_npc_with_no_turn_to_lose_holds_nothing_up(t, ogres_turn, done):
    lurker = hide(t)
    command, fields = {
        "waits": ("attack", {"member": lurker, "waive": "on"}),
        "is Out": ("harm", {"members": lurker, "amount": 4}),
        "stands aside": ("change_side", {"member": lurker, "side": "neither"}),
    }[done]
    t.gm.do(command, **fields)
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep")
    assert acting(t) == "players"


def test_another_objection_does_not_drown_the_warning(t, ogres_turn):
    hide(t)
    t.gm.do("place", zone=t.yard, members=t.ines)
    reason = t.gm.refused("npc_attack", members=t.ogre, attack="Club", target=t.ines)
    assert all(word in reason for word in ("Ines", "Lurker"))


@pytest.mark.parametrize("answerer", ["ben", "gm"])
def test_the_warning_comes_at_the_wind_up_and_only_then(t, ogres_turn, answerer):
    hide(t)
    t.gm.do("set_chance", member=t.oru, chance=6)
    assert "Lurker" in t.gm.refused("npc_attack", members=t.ogre, attack="Sweep")
    t.gm.do("npc_attack", members=t.ogre, attack="Sweep", overrule="on")
    getattr(t, answerer).do("guess_attack", card=t.card(), member=t.oru)
    assert (acting(t), t.sheet(t.oru).harm) == ("players", 4)


def test_one_ambusher_does_not_end_the_turn_of_the_next(t):
    close_in(t)
    t.gm.do("harm", members=[*t.hounds, t.ogre], amount=18)
    ambushers = [hide(t), hide(t, "Skulker")]
    end_turn(t)
    for each in ambushers:
        t.gm.do("npc_attack", members=each, attack="Attack", overrule="on")
        assert acting(t) == "npcs"
    assert t.sheet(t.ines).harm == 4
    t.gm.do("end_turn", **turn(t))
    end_turn(t)
    for each in ambushers:
        t.gm.do("npc_attack", members=each, attack="Attack")
    assert acting(t) == "players"


def test_a_hidden_ally_keeps_the_turn_that_the_players_end(t):
    friend = hide(t)
    t.gm.do("change_side", member=friend, side="players")
    t.ana.do("attack", member=t.ines)
    t.ben.do("attack", member=t.oru)
    assert acting(t) == "npcs"
    assert f'id="squad-{friend.pk}"' in t.gm.html()
    assert "Lurker" in t.gm.refused("end_turn", **turn(t))
    t.gm.do("move", members=friend, zone=t.bridge)


def test_no_attack_warns_of_a_provoked_one_and_keeps_it(t, ogres_turn):
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    assert "Sweep" in t.gm.refused("attack", member=t.ogre, waive="on")
    t.gm.do("attack", member=t.ogre, waive="on", overrule="on")
    assert board(t).fighter(t.ogre).provoked == ["Sweep"]
    assert not any(word in t.ana.receives() for word in ("Sweep", "overruled"))


def test_a_provoked_attack_one_move_away_is_warned_of(t):
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    end_turn(t)
    t.gm.do("end_turn", **turn(t))
    t.ana.do("move", members=t.ines, zone=t.bridge)
    end_turn(t)
    assert "Sweep" in t.gm.refused("end_turn", **turn(t))
    assert "Sweep" in t.gm.refused("attack", member=t.ogre)


def test_one_warning_names_all_that_ending_the_turn_would_skip(t, ogres_turn):
    hide(t)
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    t.gm.do("harm", members=t.hounds[0], amount=3, heal="on")
    t.gm.do("place", zone=t.tower, members=t.hounds[0])
    t.gm.do("set_chance", member=t.oru, chance=6)
    t.gm.do("npc_attack", members=t.hounds[0], attack="Attack")
    reason = t.gm.refused("end_turn", **turn(t))
    assert all(word in reason for word in ("settled", "Sweep", "Lurker"))


def test_the_gm_is_warned_of_chance_that_is_not_rolled(t):
    t.ana.do("roll_chance", member=t.ines)
    reason = t.gm.refused("end_turn", **turn(t))
    assert ("Oru" in reason, "Ines" in reason) == (True, False)
    t.ben.do("roll_chance", member=t.oru)
    t.gm.do("end_turn", **turn(t))


@pytest.mark.parametrize("engaged", [True, False])
def test_a_player_is_offered_their_chance_before_their_turn_ends(t, engaged):
    if engaged:
        close_in(t)
    one_tap = f'hx-post="/tables/{t.id}/do/attack/"'
    assert one_tap not in t.ben.html()
    assert "do/roll_chance/" in t.ben.html("do/attack/", member=t.oru.pk)
    t.ben.do("roll_chance", member=t.oru)
    assert "do/roll_chance/" not in t.ben.html("do/attack/", member=t.oru.pk)
    assert (one_tap in t.ben.html()) != engaged

"""A hidden NPC's turn is not lost in silence, and the fallen stay out of the next fight."""

import pytest

from campaigns.engine.lines import LineKind
from campaigns.models.d20 import Fight as FightRow
from tests.support.fights import Fight
from tests.support.table import told


@pytest.fixture
def fight(table, ash):
    return Fight(table, ash, goblins=2)


def turn(fight):
    return {"fight": fight.board.fight, "turn": fight.board.fight.turn}


@pytest.fixture
def lurker(table, fight):
    """In a party of its own, In Action alongside the Leads."""
    fight.reinforce("Goblin", name="Lurker", hidden="on")
    table.director.do("reorder_party", party=fight.party("Lurker"))
    fight.end_turn()
    member = table.member("Lurker")
    assert (fight.board.current.name, fight.board.actions_left(member)) == ("Leads", 2)
    return member


def test_the_director_is_warned_before_ending_a_hidden_npcs_turn(table, fight, lurker):
    assert "Lurker" in table.director.refused("end_turn", **turn(fight))
    table.director.do("end_turn", **turn(fight), overrule="on")
    assert fight.board.actions_left(lurker) == 0
    assert not any(word in table.ana.receives() for word in ("Lurker", "overruled"))


def test_a_hidden_npc_that_has_acted_needs_no_warning(table, fight, lurker):
    table.director.do("hold", member=lurker)
    table.director.do("end_turn", **turn(fight))


def test_a_hidden_party_keeps_the_turn_that_a_player_ends(table, ash, fight, lurker):
    event = table.ana.do("end_turn", **turn(fight))
    assert (fight.board.current.name, fight.board.actions_left(lurker)) == ("Goblins", 2)
    assert (lurker.pk,) in [line.about for line in told(event)]
    assert "Lurker" not in table.ana.receives()
    assert "Lurker" in table.director.refused("end_turn", **turn(fight))
    table.director.do("move", member=lurker, toward=ash)


def test_a_second_fight_opens_without_the_fallen(table, ash, fight):
    table.director.do("damage", members=fight.goblin(1), amount=99)
    table.director.do("end_fight", fight=fight.board.fight)
    table.director.do("start_fight", scene=fight.scene)
    assert fight.board.members == [ash, fight.goblin(2)]


def test_an_encounter_leaves_out_a_foe_who_has_since_fallen(table, ash, fight):
    table.director.do("end_fight", fight=fight.board.fight)
    table.director.do("prepare_encounter", name="Rematch")
    rematch = FightRow.objects.get()
    for name in ("Mordaunt", "Orsino"):
        table.director.do("reinforce", fight=rematch, name=name)
    table.director.do("damage", members=table.member("Mordaunt"), amount=99)
    event = table.director.do("start_encounter", fight=rematch, scene=fight.scene)
    assert table.member("Mordaunt") not in fight.board.members
    assert table.member("Orsino") in fight.board.members
    (opening,) = [line for line in told(event) if line.kind is LineKind.FIGHT]
    assert "Mordaunt" not in " ".join(opening.details)

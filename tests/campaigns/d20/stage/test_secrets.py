"""Ways in which the hidden, or a true name, might show in a fight."""

import pytest

from campaigns.engine.state import TableState
from campaigns.models.d20 import Fight as FightRow
from characters.in_play.d20.board import Board
from rules.models.d20 import NpcTemplate
from tests.support.content import starter
from tests.support.fights import Fight, teach


@pytest.fixture
def fight(table, ash, bryn):
    return Fight(table, ash, bryn, goblins=2)


def lurker(fight, party, name="Lurker"):
    fight.reinforce("Goblin", name=name, hidden="on", party=party and fight.party(party))
    return fight.table.member(name)


def test_a_party_whose_only_survivor_is_hidden_seems_to_be_passed_over(table, fight):
    survivor = lurker(fight, "Goblins")
    fight.end_turn()
    table.director.do("damage", members=[fight.goblin(1), fight.goblin(2)], amount=4)
    fight.end_turn()
    page = table.ana.reads()
    assert "Goblins · On Cue Leads · In Action" in page
    assert "Round 3 · Goblins" not in page
    assert fight.board.actions_left(survivor) == 2


def test_nobody_in_sight_is_offered_a_cue_for_a_hidden_ally(table, bryn, fight):
    teach(bryn, "Heads!")
    friend = lurker(fight, "Leads")
    table.director.do("attack", members=fight.goblin(1), target=friend, close_in="on", dice="9")
    assert (fight.damage(friend), table.cards()) == (2, [])


def test_an_attack_among_the_hidden_does_not_hold_up_a_player(table, ash, bryn, fight):
    fight.end_turn()
    one, other = lurker(fight, "Leads"), lurker(fight, "Goblins", "Skulker")
    table.director.do("attack", members=one, target=other, close_in="on", aim_first="on")
    table.ben.do("hold", member=bryn)
    turn = {"fight": fight.board.fight, "turn": fight.board.fight.turn}
    assert "still being settled" in table.director.refused("end_turn", **turn)
    table.ana.do("end_turn", **turn)


def test_reinforcing_a_hidden_party_does_not_reveal_it(table, fight):
    lurker(fight, "")
    fight.reinforce("Moor Hound", party=fight.party("Lurker"))
    seen = table.ana.html() + table.ana.html("stream/", after=0)
    assert "Lurker" not in seen
    assert "Hound" not in seen


def test_a_new_party_is_not_named_after_its_hidden_member(table, fight):
    fight.reinforce("Moor Hound", members=table.npc("Mordaunt", hidden="on"))
    assert "Moor Hound · On Cue" in table.ana.reads()
    assert "Mordaunt" not in table.ana.html()


def test_a_hidden_attackers_sheet_is_not_told_even_if_it_was_opened(table, ash, fight):
    sniper = lurker(fight, "Goblins")
    table.director.do("edit_character", member=sniper, opened="on", base_sp=5)
    teach(sniper, "Eye in the Gallery")
    table.director.do("use_skill", member=sniper, skill=teach(sniper, "Flash Pot"), targets=ash)
    page = table.ana.reads()
    assert "Someone unseen attacks Ash" in page
    assert not any(word in page for word in ("1 SP.", "Flash Pot", "Eye in the Gallery"))


@pytest.fixture
def encounter(table):
    table.director.do("prepare_encounter", name="Toll trouble")
    row = FightRow.objects.get()
    table.director.do("reinforce", fight=row, name="Mordaunt")
    return row


def test_a_party_named_after_someone_takes_the_alias_that_they_are_given(table, ash, encounter):
    table.director.do("edit_character", member=table.member("Mordaunt"), alias="Hooded figure")
    table.director.do("start_scene", title="The Bridge", cast=[ash])
    table.director.do("start_encounter", fight=encounter, scene=TableState(table.campaign).scenes)
    assert "Hooded figure · On Cue" in table.ana.reads()
    assert "Mordaunt" not in table.ana.html()


def test_an_encounter_does_not_promise_to_hide_part_of_a_party(table, encounter):
    party = Board(TableState(table.campaign), encounter).parties[-1]
    add = {"fight": encounter, "template": starter(NpcTemplate, "Goblin"), "party": party}
    assert "needs a hidden party" in table.director.refused("reinforce", hidden="on", **add)

"""Those who fell in one Battle stay in the Scene, and out of the next."""

import re

import pytest

from campaigns.d12.battle.menus import beaten
from campaigns.models.d12 import Battle
from tests.support.battles import board, where, zone
from tests.support.prep import Staged


@pytest.fixture
def won(t):
    t.gm.do("harm", members=[*t.hounds, t.ogre, t.oru], amount=18)
    t.gm.do("begin_calm", scene=t.scene)


def test_a_second_battle_opens_without_the_fallen_npcs(t, won):
    t.gm.do("start_battle", scene=t.scene, zones="Cellar, Stair")
    assert (board(t).members, beaten(board(t))) == ([t.ines, t.oru], None)
    assert t.ogre in board(t).state.cast_of(t.scene)


def test_the_fallen_join_when_they_are_healed_or_the_gm_places_them(t, won):
    t.gm.do("start_battle", scene=t.scene, zones="Cellar, Stair")
    t.gm.do("harm", members=t.ogre, amount=1, heal="on")
    t.gm.do("place", zone=zone(t, "Cellar"), members=t.hounds[0])
    assert (where(t, t.ogre), where(t, t.hounds[0])) == ("Stair", "Cellar")
    t.gm.do("harm", members=t.ogre, amount=1)
    assert where(t, t.ogre) == "Stair"


def test_a_prepared_map_marks_a_foe_of_its_scene_who_is_out(db):
    t = Staged("d12")
    baron, cook = t.add("Baron") + t.add("Cook")
    t.prepare_fight(prepared=t.prepare_scene("The hall", cast=[baron, cook]))
    t.do("harm", members=baron, amount=99)
    notes = re.findall(r">From the Scene[^<]*", t.director.html("prep/"))
    assert [(each.split()[-1], "Out" in each) for each in notes] == [
        ("Baron", True),
        ("Cook", False),
    ]


def test_a_prepared_battle_leaves_out_a_foe_who_has_since_fallen(table):
    table.gm.do("prepare_battle", name="Rematch", zones="Deck")
    table.gm.do("muster", zone=zone(table, "Deck"), name="Mordaunt")
    table.gm.do("harm", members=table.member("Mordaunt"), amount=99)
    table.gm.do("start_prepared_battle", battle=Battle.objects.get(), scene=table.scene)
    assert (board(table).members, beaten(board(table))) == ([table.ines, table.oru], None)

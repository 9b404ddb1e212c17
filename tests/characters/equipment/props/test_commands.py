import pytest

from campaigns.models.d20 import PropReach
from characters.models.d20 import Prop


@pytest.fixture
def rope(table, ash, bryn):
    next_scene(table)
    table.ana.do("reach_for_prop", member=ash, name="Épée rope", origin="From the ferry")
    return Prop.objects.get()


def next_scene(table):
    table.director.do("start_scene", title="On", cast=[table.member("Ash"), table.member("Bryn")])


def test_each_player_has_one_prop_in_a_scene(table, ash, bryn, rope):
    candle = {"name": "Candle", "origin": "The chapel"}
    assert "One Prop in each Scene" in table.ana.refused("reach_for_prop", member=ash, **candle)
    assert "Prop used" in table.ana.reads(f"cast/{ash.pk}/")
    assert table.ben.reads().count("Prop used") == 1
    table.ben.do("reach_for_prop", member=bryn, **candle)
    next_scene(table)
    assert "Prop used" not in table.ana.reads(f"cast/{ash.pk}/")
    table.ana.do("reach_for_prop", member=ash, **candle)
    assert table.sheet(ash).slots.used == 0


def test_two_leads_of_one_player_share_it_and_a_borrowed_lead_does_not(table, ash, bryn, rope):
    twin, candle = table.lead("Twin", table.ana), {"name": "Candle", "origin": "The chapel"}
    assert "One Prop" in table.ana.refused("reach_for_prop", member=twin, **candle)
    table.director.do("lend", member=bryn, seat=table.ana.seat)
    table.ana.do("reach_for_prop", member=bryn, **candle)


def test_only_a_new_prop_needs_its_story(table, ash, bryn, rope):
    next_scene(table)
    assert "how Ash came by it" in table.ana.refused("reach_for_prop", member=ash, name="Chalk")
    assert "Name the Prop" in table.ana.refused("reach_for_prop", member=ash)
    assert "not Bryn's" in table.director.refused("reach_for_prop", member=bryn, prop=rope)
    assert f'name="prop" value="{rope.pk}"' in table.ana.html("do/reach_for_prop/")
    table.ana.do("reach_for_prop", member=ash, prop=rope)
    assert Prop.objects.count() == 1


@pytest.mark.parametrize("how", ["lost", "broken"])
def test_a_lost_or_broken_prop_is_barred_under_any_spelling(table, ash, rope, how):
    table.ben.refused("lose_prop", 409, prop=rope, how=how)
    table.ana.do("lose_prop", prop=rope, how=how)
    next_scene(table)
    again = {"member": ash, "name": "epee  ROPE", "origin": "Another one"}
    assert f"is {how}" in table.ana.refused("reach_for_prop", **again)
    assert f"Ash's {how} Prop" in table.ana.reads()
    assert f"Ash's {how} Prop" not in table.ben.reads()
    table.director.do("release_prop", prop=rope)
    table.ana.do("reach_for_prop", **again)
    assert Prop.objects.get().origin == "From the ferry"


def test_a_veto_gives_the_reach_back_and_forgets_only_a_new_prop(table, ash, rope):
    next_scene(table)
    for asked in ({"name": "Cannon", "origin": "My pocket"}, {"prop": rope}):
        table.ana.do("reach_for_prop", member=ash, **asked)
        table.director.do("veto_prop", reach=PropReach.objects.latest("pk"))
        assert list(Prop.objects.all()) == [rope]


def test_a_prop_needs_a_scene(table, ash):
    assert "not in one" in table.ana.refused("reach_for_prop", member=ash, name="A", origin="B")

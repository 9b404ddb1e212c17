"""The Dropped do not give, take or put down Equipment."""

import pytest

from campaigns.models.d20 import Loot
from rules.models.d20 import Equipment
from tests.support.content import starter
from tests.support.gear import carried, give

HANDLING = ("put_down", "offer_trade", "wield", "take_loot", "propose_tweak", "agree_trade")


def drop(table, member):
    table.director.do("damage", members=member, amount=10)


@pytest.mark.parametrize("deed", ["put down", "give", "be given", "be asked", "inherit"])
def test_a_player_is_refused_and_the_director_may_insist(table, ash, bryn, deed):
    sword, knife = give(table, ash, "Sword"), give(table, bryn, "Knife")
    drop(table, ash)
    if deed == "inherit":
        table.director.do("perish", member=bryn)
    player, command, fields = {
        "put down": (table.ana, "put_down", {"member": ash, "item": sword}),
        "give": (table.ana, "offer_trade", {"member": ash, "other": bryn, "gives": sword}),
        "be given": (table.ben, "offer_trade", {"member": bryn, "other": ash, "gives": knife}),
        "be asked": (table.ben, "offer_trade", {"member": bryn, "other": ash, "takes": sword}),
        "inherit": (table.ben, "pass_on", {"member": bryn, "heir": ash, "items": knife}),
    }[deed]
    for person in (player, table.director):
        assert "Dropped" in person.refused(command, **fields)
    table.director.do(command, **fields, overrule="on")


def test_the_director_is_asked_before_handing_out_to_the_dropped(table, ash):
    drop(table, ash)
    table.director.refused("hand_out", member=ash, equipment=starter(Equipment, "Sword"))
    give(table, ash, "Sword", overrule="on")
    assert carried(table, ash) == ["Sword"]


@pytest.mark.parametrize("who", ["ash", "bryn"])
def test_an_earlier_offer_waits_until_both_are_up(table, ash, bryn, request, who):
    table.ana.do("offer_trade", member=ash, other=bryn, gives=give(table, ash, "Sword"))
    offer, fallen = table.card(), request.getfixturevalue(who)
    drop(table, fallen)
    assert "do/agree_trade/" not in table.ben.html()
    table.ben.refused("agree_trade", card=offer)
    table.director.do("wake", member=fallen)
    table.ben.do("agree_trade", card=offer)
    assert carried(table, bryn) == ["Sword"]


def test_a_dropped_leads_player_is_offered_none_of_it(table, ash, bryn):
    def offered():
        pages = "".join(map(table.ana.html, ("", f"cast/{ash.pk}/", f"cast/{bryn.pk}/")))
        return [f"do/{command}/" in pages for command in HANDLING]

    give(table, ash, "Sword")
    table.ben.do("put_down", member=bryn, item=give(table, bryn, "Knife"))
    table.ben.do("offer_trade", member=bryn, other=ash, gives=give(table, bryn, "Bow"))
    assert all(offered())
    drop(table, ash)
    assert not any(offered())
    for command in ("offer_trade", "propose_tweak", "wield"):
        assert table.ana.get(f"do/{command}/", member=ash.pk).status_code == 422


def test_what_the_fallen_carried_can_still_be_left_as_loot(table, ash):
    rat = table.npc("Rat")
    sword, knife = give(table, ash, "Sword"), give(table, rat, "Knife")
    table.director.do("perish", member=ash)
    drop(table, rat)
    table.ana.do("put_down", member=ash, item=sword)
    table.director.do("put_down", member=rat, item=knife)
    assert Loot.objects.count() == 2

import re

import pytest

from characters.models.d20 import Tweak
from tests.support.gear import give, scales
from tests.support.table import told


@pytest.fixture
def smith(table):
    return table.npc("Wayland", alias="Smith")


@pytest.fixture
def draft(table, ash, smith):
    table.director.do("award_scales", members=ash, scales=1)
    work = {"member": ash, "item": give(table, ash, "Sword"), "crafter": smith, "scales": 1}
    table.ana.do("propose_tweak", **work, tweak="Silent")
    table.director.do("write_tweak", card=table.card(), version=1, temper="Heavy")
    return table.card()


def crafters(html):
    (options,) = re.findall(r'(?s)<select name="crafter".*?</select>', html)
    return re.findall(r'<option value="(\d*)"', options)


@pytest.mark.parametrize("loss", ["perish", "remove_character"])
def test_a_draft_outlives_its_crafter_and_another_takes_it_up(table, ash, smith, draft, loss):
    event = table.director.do(loss, member=smith)
    assert any(ash.pk in line.about and line.is_public for line in told(event))
    assert "Wayland" not in table.ana.receives()
    table.ana.refused("agree_tweak", card=draft, version=3)
    table.ana.refused("write_tweak", card=draft, version=3)
    tinker = table.npc("Tinker")
    assert "do/write_tweak/" in table.ana.html()
    assert crafters(table.ana.html("do/write_tweak/", card=draft.pk)) == [str(tinker.pk)]
    table.ana.do("write_tweak", card=draft, version=3, crafter=tinker)
    assert not Tweak.objects.exists()
    table.director.do("agree_tweak", card=draft, version=4)
    assert (Tweak.objects.get().tweak, Tweak.objects.get().temper) == ("Silent", "Heavy")
    assert scales(table, ash, tinker) == [0, 1]


def test_the_other_side_is_told_of_a_card_that_goes_with_a_character(
    table, ash, bryn, smith, draft
):
    table.ana.do("offer_trade", member=ash, other=bryn, gives_scales=1)
    lines = told(table.director.do("perish", member=ash))
    assert [line.about for line in lines[1:]] == [(ash.pk, smith.pk), (ash.pk, bryn.pk)]
    assert table.cards() == []


@pytest.mark.parametrize("who", ["ash", "smith"])
def test_the_work_waits_while_either_is_down(table, draft, request, who):
    table.director.do("damage", members=request.getfixturevalue(who), amount=10)
    assert "do/agree_tweak/" not in table.ana.html()
    table.ana.refused("agree_tweak", card=draft, version=2)


def test_a_player_is_offered_only_a_crafter_and_a_price_that_will_do(table, ash, bryn):
    give(table, ash, "Sword")
    assert 'name="tweak"' not in table.ana.html("do/propose_tweak/", member=ash.pk)
    smith = table.npc("Smith")
    dialog = table.ana.html("do/propose_tweak/", member=ash.pk)
    assert crafters(dialog) == [str(smith.pk)]
    assert 'name="scales" value="0"' in dialog

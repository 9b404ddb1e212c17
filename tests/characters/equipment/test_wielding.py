import pytest

from characters.models.d20 import Baggage
from rules.resolvers.d20.terms import Challenge
from tests.support.gear import give, wielded
from tests.support.table import told


@pytest.fixture
def armed(table, ash):
    for name in ("Shield", "Sword"):
        table.ana.do("wield", member=ash, item=give(table, ash, name))
    return ash


def test_a_shield_counts_only_while_wielded_and_whole(table, ash):
    shield = give(table, ash, "Shield")
    for person, command, defense in (
        (table.ana, "wield", Challenge.ADEPT),
        (table.director, "break_item", Challenge.NOVICE),
        (table.director, "repair_item", Challenge.ADEPT),
        (table.ana, "stow", Challenge.NOVICE),
    ):
        person.do(command, member=ash, item=shield)
        assert table.sheet(ash).defense.value == defense


@pytest.mark.parametrize(
    ("name", "after"),
    [
        ("Knife", ["Shield", "Knife"]),
        ("Bullseye Lantern", ["Sword", "Bullseye Lantern"]),
        ("Bow", ["Bow"]),
    ],
)
def test_wielding_stows_no_more_than_it_must_and_like_for_like(table, armed, name, after):
    table.ana.do("wield", member=armed, item=give(table, armed, name))
    assert wielded(table, armed) == after


def test_the_log_says_what_was_stowed(table, armed):
    event = table.ana.do("wield", member=armed, item=give(table, armed, "Knife"))
    assert told(event)[0].summary == "Ash stows Sword, and wields Knife"


def test_a_third_hand_stows_nothing(table, armed):
    give(table, armed, "Clockwork Stagehand")
    table.ana.do("wield", member=armed, item=give(table, armed, "Knife"))
    assert wielded(table, armed) == ["Shield", "Sword", "Knife"]


def test_one_hand_cannot_draw_a_bow_unless_the_director_insists(table, ash):
    row = {"when": "always", "do": "capacity", "capacity": "hands", "amount": -1}
    Baggage.objects.create(character=ash.character, effects={"version": 1, "rows": [row]})
    bow = give(table, ash, "Bow")
    assert table.ana.refused("wield", member=ash, item=bow) == (
        "Bow takes 2 hands, and Ash has 1 to spare."
    )
    table.director.do("wield", member=ash, item=bow, overrule="on")
    table.director.do("award_scales", members=ash, scales=1)
    assert wielded(table, ash) == ["Bow"]


def test_only_a_director_wields_without_stowing(table, armed):
    asked = {"member": armed, "item": give(table, armed, "Knife"), "stow_nothing": "on"}
    table.ana.refused("wield", 403, **asked)
    assert "0 to spare" in table.director.refused("wield", **asked)
    table.director.do("wield", **asked, overrule="on")
    assert wielded(table, armed) == ["Shield", "Sword", "Knife"]


def test_what_cannot_be_wielded_says_why(table, ash, bryn):
    sword, armour = give(table, ash, "Sword"), give(table, ash, "Mail Shirt")
    assert "works while carried" in table.ana.refused("wield", member=ash, item=armour)
    assert "that you play" in table.ben.refused("wield", 409, member=ash, item=sword)
    assert "changed hands" in table.ben.refused("wield", member=bryn, item=sword)
    assert "already stowed" in table.ana.refused("stow", 409, member=ash, item=sword)
    table.director.do("break_item", member=ash, item=sword)
    assert table.ana.refused("wield", member=ash, item=sword) == "Sword is broken."

import pytest

from campaigns.engine.state import TableState
from campaigns.scenes.cast.numbering import numbered
from rules.models.d20 import NpcTemplate
from tests.support.content import starter
from tests.support.fights import arm
from tests.support.table import told


def template(name):
    return starter(NpcTemplate, name)


def names(table):
    return [member.character.name for member in TableState(table.campaign).members]


def wielded(table, name):
    return {each.name for each in table.sheet(table.member(name)).inventory if each.item.wielded}


def test_six_numbered_goblins_in_one_step_and_then_two_more(table):
    event = table.director.do("add_npc", template=template("Goblin"), count=6)
    assert [line.summary for line in told(event)] == ["Goblin 1 to Goblin 6 join the cast"]
    table.director.do("add_npc", template=template("Goblin"), count=2)
    assert names(table) == [f"Goblin {number}" for number in range(1, 9)]
    assert table.sheet(table.member("Goblin 8")).hp.maximum == 4
    assert wielded(table, "Goblin 8") == {"Knife"}


@pytest.mark.parametrize(
    ("name", "held"), [("Highway Bandit", {"Bow"}), ("Watch Officer", {"Sword", "Shield"})]
)
def test_the_best_weapon_is_wielded_and_hands_are_counted(table, name, held):
    table.director.do("add_npc", template=template(name))
    assert wielded(table, name) == held


def test_an_npc_has_its_templates_skills_and_typed_numbers_override_it(table):
    troll = template("Toll Troll")
    sheet = table.sheet(table.npc("Grum", template=troll, base_hp=30))
    assert {known.entry for known in sheet.skills} == set(troll.skills.all()) != set()
    assert (sheet.character.base_hp, sheet.character.muscle) == (30, troll.muscle)
    assert sheet.xp.used == 0


def test_aliases_are_numbered_apart_from_the_true_names(table):
    table.director.do("add_npc", name="Assassin", count=2, hidden="on")
    table.director.do("add_npc", name="Assassin", count=2, alias="Waiter", introduced="on")
    assert [table.member(f"Assassin {n}").alias for n in (3, 4)] == ["Waiter 1", "Waiter 2"]
    received = table.ana.receives()
    assert "Waiter 2" in received
    assert "Assassin" not in received


def test_an_npc_needs_a_name_or_a_template_and_a_sane_count(table):
    assert "Give a name, or choose a template." in table.director.refused("add_npc")
    assert "How many" in table.director.refused("add_npc", name="Rat", count=51)


@pytest.mark.parametrize(
    ("stem", "count", "taken", "expected"),
    [
        ("Rat", 1, ["Rat King", "Ratty 4"], ["Rat"]),
        ("Rat", 1, ["Rat"], ["Rat 2"]),
        ("Rat", 2, ["Rat 1", "Rat 9"], ["Rat 10", "Rat 11"]),
        ("R(at", 1, ["R(at 3"], ["R(at 4"]),
        ("x" * 100, 1, ["x" * 55 + " 2"], ["x" * 55 + " 3"]),
    ],
)
def test_numbering(stem, count, taken, expected):
    assert numbered(stem, count, taken) == expected


def test_players_do_not_hear_what_a_closed_npc_has_to_stow(table):
    troll = table.npc("Troll")
    arm(troll, "Sword", "Battered Lute")
    table.director.do("damage", members=troll, amount=1)
    assert "has no hand for Battered Lute" in table.director.reads()
    assert "Battered Lute" not in table.ana.reads()

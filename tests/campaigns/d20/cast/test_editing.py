import pytest

from rules.models.d20 import Species
from tests.support.content import starter
from tests.support.table import told


def test_a_player_rewrites_their_story_without_filling_the_log(table, ash):
    event = table.ana.do("edit_character", member=ash, story="A long tale.", pronouns="he/him")
    assert table.member("Ash").character.story == "A long tale."
    assert told(event)[0].details == ("Pronouns: he/him.", "Story: rewritten.")


@pytest.mark.parametrize("field", ["species", "base_defense", "plot_armour", "opened", "base_xp"])
def test_only_a_director_corrects_the_numbers(table, ash, field):
    table.ana.refused("edit_character", status=403, member=ash, **{field: "1"})


def test_a_director_corrects_an_npc_in_secret(table):
    npc = table.npc("Grum", alias="A shape")
    fields = {"species": starter(Species, "Caryatid"), "base_defense": "master"}
    table.director.do("edit_character", member=npc, plot_armour="on", **fields)
    sheet = table.sheet(npc)
    assert (sheet.hp.maximum, sheet.defense.value.label) == (13, "Master")
    assert sheet.character.has_plot_armour
    assert "Caryatid" not in table.ana.reads("history/") + table.ana.reads(f"cast/{npc.pk}/")

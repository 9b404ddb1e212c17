"""The dock offers a step only while it can be taken."""

from campaigns.models import Scene
from tests.support.gear import give
from tests.support.table import words


def dock(person):
    return words(person.html().split('id="panel-dock"')[1].split(">", 1)[1].split("</div>")[0])


def test_a_directors_dock_waits_for_a_cast(table):
    assert dock(table.director) == "Fate More"
    table.lead("Ash", table.ana)
    assert dock(table.director) == "Call for a roll Damage or heal Fate Contest More"


def test_a_tweak_needs_an_item_a_scale_and_someone_in_sight_to_do_the_work(table, ash, bryn):
    table.director.do("start_scene", title="Forge", cast=[ash, bryn])
    give(table, ash, "Sword")
    smith = table.npc("Smith", scene=Scene.objects.get())
    assert "Tweak" not in dock(table.ana)
    table.director.do("award_scales", members=[ash, bryn], scales=1)
    assert ("Tweak" in dock(table.ana), "Tweak" in dock(table.ben)) == (True, False)
    table.director.do("edit_character", member=smith, hidden="on")
    assert "Tweak" not in dock(table.ana)


def test_skills_are_offered_to_those_in_a_respite(table, ash, bryn):
    assert "Pick Skills" not in dock(table.ana)
    table.director.do("open_respite", members=ash)
    assert ("Pick Skills" in dock(table.ana), "Pick Skills" in dock(table.ben)) == (True, False)

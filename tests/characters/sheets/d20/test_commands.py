import json

from rules.models.d20 import Condition


def test_the_director_applies_and_removes_a_condition(table, ash):
    poisoned = Condition.objects.get(name="Poisoned")
    for lasts in ("scene", "respite"):
        table.director.do("apply_condition", members=ash, condition=poisoned, lasts=lasts)
    (active,) = table.sheet(ash).dossier.conditions
    assert "Poisoned Until the next Respite" in table.ana.reads(f"cast/{ash.pk}/")
    table.director.do("remove_condition", condition=active)
    assert table.sheet(ash).conditions == ()
    assert "already ended" in table.director.refused("remove_condition", 409, condition=active)


def test_sp_and_ep_are_set_within_their_maximums(table, ash):
    table.director.do("set_points", member=ash, sp=2)
    assert (table.sheet(ash).sp.left, table.sheet(ash).ep.left) == (2, 2)
    assert "less than or equal to 5" in table.director.refused("set_points", member=ash, sp=6)
    assert "greater than or equal to 0" in table.director.refused("set_points", member=ash, ep=-1)


def test_different_fields_both_survive_and_a_stale_edit_is_refused(table, ash):
    seen = json.dumps({"sp": 5, "ep": 2})
    table.director.do("set_points", member=ash, sp=3, ep=2, seen=seen)
    table.director.do("set_points", member=ash, sp=5, ep=0, seen=seen)
    assert (table.sheet(ash).sp.left, table.sheet(ash).ep.left) == (3, 0)
    reason = table.director.refused("set_points", member=ash, sp=1, ep=2, seen=seen)
    assert "Someone changed this to “3”" in reason

from tests.support.battles import start
from tests.support.table import told


def bind(table, target):
    return {"member": table.ines, "tactic": table.content.bind_wounds, "target": target}


def test_outside_battle_a_tactic_heals_for_nothing_and_without_its_limit(table):
    table.gm.do("harm", members=table.oru, amount=12)
    assert "Try a Task Bind Wounds The story" in table.ana.reads()
    for _ in range(2):
        event = table.ana.do("aid", **bind(table, table.oru))
    assert told(event)[0].summary == "Ines uses Bind Wounds on Oru"
    assert table.sheet(table.oru).harm == 6


def test_one_aimed_at_an_enemy_or_at_the_next_attack_only_helps_with_tasks(table):
    (ogre,) = table.bring_on(table.content.ogre)
    for tactic in (table.content.size_up, table.content.lunge):
        reason = table.ana.refused("aid", member=table.ines, tactic=tactic, target=ogre)
        assert "only help with a Task" in reason


def test_it_reaches_only_those_who_are_seen_in_the_same_scene(table):
    (ogre,) = table.bring_on(table.content.ogre, hidden="on")
    table.gm.do("start_scene", title="Elsewhere", cast=table.oru)
    for target in (ogre, table.oru):
        table.ana.refused("aid", 409, **bind(table, target))
    assert "Choose a target" in table.ana.refused("aid", **bind(table, ""))
    table.ben.refused("aid", 409, **bind(table, table.ines))


def test_in_battle_it_is_not_free(table):
    start(table)
    assert "cost Chance" in table.ana.refused("aid", 409, **bind(table, table.oru))

from tests.support.fights import Fight, arm, teach


def test_the_dialog_leaves_out_how_the_skill_is_unlocked(table, ash):
    dialog = table.ana.reads("do/use_skill/", member=ash.pk, skill=teach(ash, "Clear the Stage").pk)
    assert "Cost 2 SP" in dialog
    assert not any(word in dialog for word in ("Needs", "Unlock"))


def test_outside_a_fight_a_skill_for_enemies_can_be_aimed_at_no_character(table, ash, bryn):
    use = {"member": ash.pk, "skill": teach(ash, "Flash Pot").pk}
    table.npc("Critic")
    dialog = table.ana.reads("do/use_skill/", **use)
    assert "Critic 80% to hit Something else The Director tells what follows Bryn Ally" in dialog
    table.ana.do("use_skill", in_story="on", **use)
    assert (table.card().kind, table.sheet(ash).sp.left) == ("talent", 4)
    table.ana.do("roll", card=table.card())
    Fight(table, ash).end_turn()
    assert "needs a target" in table.ana.refused("use_skill", in_story="on", **use)


def test_naming_nothing_does_not_pick_a_thing_of_the_other_kind(table, ash):
    teach(ash, "Flash Pot")
    arm(ash, "Sword")
    for command in ("use_skill", "use_item"):
        assert "Ash does not have that." in table.ana.get(f"do/{command}/", member=ash.pk).text

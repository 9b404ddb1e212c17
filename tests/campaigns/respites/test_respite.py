import json

from characters.models import Tally
from characters.models.d20 import Prop
from rules.models import Pack
from rules.models.d20 import Condition, Skill
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.fights import Fight, teach
from tests.support.sheets import alter
from tests.support.table import snapshot


def skills(table, member):
    return [known.entry.name for known in table.sheet(member).skills]


def test_the_benefits_come_on_closing(table, ash, bryn):
    alter(ash, damage=7, sp_spent=4, ep_spent=2)
    Prop.objects.create(character_id=ash.character_id, name="Rope", state="lost")
    Tally.objects.create(character_id=ash.character_id, key="skill:1", period="respite")
    for name, lasts in (("Poisoned", "respite"), ("Dazzled", "removed")):
        condition = Condition.objects.get(name=name)
        table.director.do("apply_condition", members=ash, condition=condition, lasts=lasts)
    table.director.do("open_respite", place="The Green Room")
    teach(ash, "Parry", stage="picked", xp_paid=2)
    teach(ash, "Riposte", stage="planned")
    assert (table.sheet(ash).hp.used, skills(table, ash)) == (7, [])
    assert "Picked: Parry" in table.ben.reads("respite/")
    before = snapshot()
    preview = table.director.reads("do/close_respite/")
    assert "Ash 7 → 0 1 → 5 0 → 2 Is rid of Poisoned. Learns Parry. May reach for Rope" in preview
    assert snapshot() == before

    table.director.do("close_respite")

    sheet = table.sheet(ash)
    assert (sheet.hp.used, sheet.sp.left, sheet.ep.left, sheet.xp.left) == (0, 5, 2, 10)
    assert skills(table, ash) == ["Parry"]
    assert [prop.state for prop in sheet.dossier.props] == ["kept"]
    assert [each.name for each in sheet.conditions] == ["Dazzled"]
    assert sheet.dossier.tallies == []
    assert "No Respite is open" in table.ana.reads("respite/")


def test_a_maximum_raised_by_a_pick_or_a_companion_is_full(table, ash, bryn):
    effects = stored(row("always", "capacity", capacity="ep", amount=1))
    pack = Pack.objects.get(is_starter=True, ruleset="d20")
    Skill.objects.create(pack=pack, name="Tireless", kind="trait", sp_cost=0, effects=effects)
    announce_change(pack)
    table.director.do("open_respite")
    teach(ash, "Tireless", "Dress Rehearsal", stage="picked")
    alter(ash, ep_spent=2)
    table.director.do("close_respite")
    assert table.sheet(ash).ep.left == 3
    assert [table.sheet(each).sp.left for each in (ash, bryn)] == [6, 6]


def test_it_is_not_a_rest(table, ash):
    effects = json.dumps(stored(row("rest", "take_sp", amount=1)))
    table.director.do("add_baggage", member=ash, name="Nightmares", effects=effects)
    table.director.do("open_respite")
    table.director.do("close_respite")
    assert (table.sheet(ash).sp.left, table.sheet(ash).ep.left) == (5, 2)


def test_only_those_in_it_gain_and_a_latecomer_can_join(table, ash, bryn):
    table.director.do("open_respite", members=ash)
    cass = table.lead("Cass", table.ben)
    for member in (bryn, cass):
        alter(member, damage=3)
    assert "Not in this Respite Bryn Join the Respite Cass" in table.ben.reads("respite/")
    assert "not in this Respite" in table.ben.refused("write_downtime", 409, member=bryn, notes="x")
    table.ana.refused("join_respite", 403, member=cass)
    table.ben.do("join_respite", member=cass)
    assert "already in" in table.ben.refused("join_respite", 409, member=cass)
    table.director.do("close_respite")
    assert [table.sheet(each).hp.used for each in (bryn, cass)] == [3, 0]


def test_the_perished_and_the_removed_are_skipped(table, ash, bryn):
    table.director.do("open_respite")
    alter(ash, damage=10, dropped=True, perished=True)
    alter(bryn, damage=3)
    table.director.do("remove_character", member=bryn)
    assert "0 of 0 ready" in table.director.reads("respite/")
    table.director.do("close_respite")
    bryn.character.refresh_from_db()
    assert (table.sheet(ash).hp.used, bryn.character.damage) == (10, 3)


def test_one_respite_at_a_time_and_an_old_dialog_cannot_close_the_next(table, ash):
    assert "No Respite is open" in table.director.refused("close_respite", 409)
    table.director.do("open_respite")
    first = table.director.get("do/close_respite/").context["form"].initial["respite"]
    assert "already open" in table.director.refused("open_respite", 409)
    table.director.do("close_respite", respite=first)
    table.director.do("open_respite")
    assert "already over" in table.director.refused("close_respite", 409, respite=first)


def test_the_checklist_and_the_pointer_follow_each_lead(table, ash, bryn):
    assert "Go to the Respite" not in table.ana.reads()
    table.director.do("add_baggage", member=ash, cause="Saw the ghost")
    table.director.do("open_respite", place="The <Green> Room")
    table.ana.do("write_downtime", member=ash, notes="Fishes <b>badly</b>.")
    table.ana.do("ready_to_move_on", member=ash, ready="on")
    table.ana.refused("ready_to_move_on", 409, member=bryn, ready="on")

    assert "1 of 2 ready The <Green> Room Go to the Respite" in table.ben.reads()
    mine = table.ana.reads("respite/")
    assert "12 XP to spend Pick Skills Baggage to describe Saw the ghost Describe" in mine
    assert "Fishes <b>badly</b>." in mine
    assert mine.count("Pick Skills") == 1
    assert "Not ready yet: Bryn." in table.director.reads("do/close_respite/")
    table.ana.do("ready_to_move_on", member=ash, ready="")
    assert "0 of 2 ready" in table.ben.reads()


def test_downtime_written_by_two_people_is_refused_once_with_typing_kept(table, ash):
    table.director.do("open_respite")
    seen = json.dumps({"notes": ""})
    table.director.do("write_downtime", member=ash, notes="Sleeps.", seen=seen)
    response = table.ana.post(
        "write_downtime", {"HX-Request": "true"}, member=ash, notes="Duels.", seen=seen, dialog="on"
    )
    assert response.status_code == 422
    assert "Sleeps." in response.content.decode()
    assert "Duels.</textarea>" in response.content.decode()


def test_a_lead_who_leaves_gains_nothing_and_keeps_the_picks_as_plans(table, ash, bryn):
    alter(ash, damage=4)
    table.director.do("open_respite")
    table.ana.do("unlock", member=ash, skill=Skill.objects.get(name="Parry"))
    table.ben.refused("leave_respite", 403, member=ash)
    table.ana.do("leave_respite", member=ash)
    table.director.refused("leave_respite", 409, member=ash)
    table.director.do("close_respite")
    sheet = table.sheet(ash)
    assert (sheet.hp.used, sheet.xp.left, sheet.skills) == (4, 12, ())
    assert [unlock.stage for unlock in sheet.dossier.unlocks] == ["planned"]


def test_nobody_joins_from_the_middle_of_a_fight(table, ash, bryn):
    table.director.do("open_respite", members=ash)
    Fight(table, bryn, goblins=1)
    assert table.ben.refused("join_respite", member=bryn) == "Bryn is in a fight."


def test_a_respite_does_not_open_for_someone_in_a_fight(table, ash):
    Fight(table, ash)
    assert "Ash is in a fight" in table.director.refused("open_respite", members=ash)
    table.director.do("open_respite", members=ash, overrule="on")

"""A reminder that comes with an NPC or a condition is for the Director alone."""

from rules.models.d12 import Npc
from rules.models.d20 import NpcTemplate, Skill
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.content import starter
from tests.support.d12_table import D12Table
from tests.support.table import Table


def test_a_revealed_weakness_keeps_its_reminder(db):
    table = Table(ruleset="d12")
    npc = Npc.objects.get(weaknesses__name="Owed His Wages")
    member = table.npc("Porter", template=npc)
    table.director.do("reveal_weakness", member=member, weakness="Owed His Wages")
    assert "formally relieved" in table.director.reads(f"cast/{member.pk}/")
    received = table.ana.receives()
    assert "Owed His Wages" in received
    assert "formally relieved" not in received


def test_an_opened_npc_keeps_those_of_its_skills(table):
    skill = starter(Skill, "Call the Watch")
    member = table.npc("Captain", template=NpcTemplate.objects.get(skills=skill))
    table.director.do("edit_character", member=member, opened="on")
    page = f"cast/{member.pk}/"
    assert "Two more of the Watch" in table.director.reads(page)
    assert "Call the Watch" in table.ana.reads(page)
    assert "Two more of the Watch" not in table.ana.reads(page)


def test_a_three_phases_condition_keeps_its_reminder(db):
    table = D12Table()
    curse = table.content.pack.d12_conditions.create(
        name="Cursed", effects=stored(row("turn_start", "remind", text="Zcurse"))
    )
    hex_row = row("on_use", "apply_condition", condition=str(curse.uuid), lasts="battle")
    table.content.pack.tactics.create(name="Hex", cost=1, effects=stored(hex_row))
    announce_change(table.content.pack)
    table.gm.do("apply_condition", members=table.ines, condition=curse, lasts="scene")
    for page in (f"cast/{table.ines.pk}/", "compendium/"):
        assert "Zcurse" in table.gm.reads(page)
        assert "Cursed" in table.ana.reads(page)
        assert "Zcurse" not in table.ana.reads(page)

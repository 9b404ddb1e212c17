"""A reminder that comes with an NPC is for the Director alone."""

from rules.models import Npc, NpcTemplate, Skill
from tests.support.content import starter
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

import pytest

from campaigns.models import CastMember
from characters.derived.usage import characters_with
from tests.support.table import told


@pytest.fixture
def cy(table):
    return table.sit("Cy")


@pytest.fixture
def draft(table, cy):
    cy.do("begin_lead")
    return CastMember.objects.latest("pk")


def test_a_ready_made_character_takes_the_stage_whole(table):
    sheet = table.sheet(table.ines)
    assert (sheet.presence.value, sheet.presence.reasons) == (5, ("Spear: 4.", "Drilled: +1."))
    assert [tactic.name for tactic in sheet.tactics] == ["Bind Wounds", "Lunge", "Size Up"]
    page = table.ben.reads(f"cast/{table.ines.pk}/")
    assert "Presence 5 Spear: 4. Drilled: +1." in page
    assert "Bonus Tactics Size Up" in page
    assert list(characters_with(table.content.lunge)) == [table.ines.character]


def test_a_second_copy_of_a_ready_made_character_needs_its_own_name(table, cy):
    cy.do("begin_lead", ready_made=table.content.ines)
    copy = CastMember.objects.latest("pk")
    assert "needs a name" in cy.refused("finish_lead", member=copy)


def test_the_builder_holds_a_player_to_the_allowance(table, cy, draft):
    made = table.content
    for weapon in (made.staff, made.spear):
        cy.do("take_weapon", member=draft, weapon=weapon)
    for skill in (made.drilled, made.climber, made.tracker):
        cy.do("learn_skill", member=draft, skill=skill)
    assert "has 3 Skills" in cy.refused("learn_skill", member=draft, skill=made.haggler)
    for tactic in (made.lunge, made.dash):
        cy.do("learn_tactic", member=draft, tactic=tactic)
    assert "has 1 Bonus Tactic" in cy.refused("learn_tactic", member=draft, tactic=made.size_up)
    cy.refused("learn_tactic", 409, member=draft, tactic=made.lunge)
    assert "1 Tactic still to choose" in cy.reads("do/finish_lead/", member=draft.pk)
    assert "Choose your Tactics" in cy.reads(f"cast/{draft.pk}/builder/")
    cy.do("give_up", member=draft, piece=made.dash.key)
    cy.do("learn_tactic", member=draft, tactic=made.size_up)
    assert "Lunge" not in table.ben.reads("history/")
    cy.do("finish_lead", member=draft, name="Wren")
    assert table.sheet(draft).presence.value == 5
    assert "Wren joins the party" in table.ben.reads()


def test_nobody_builds_for_another_player(table, draft):
    table.ana.refused("learn_skill", 409, member=draft, skill=table.content.climber)


def test_in_play_only_the_gm_grants_and_takes_away(table):
    made = table.content
    table.ben.refused("learn_skill", 403, member=table.oru, skill=made.drilled)
    table.ben.refused("give_up", 403, member=table.oru, piece=made.staff.key)
    offered = table.gm.reads("do/learn_skill/", member=table.oru.pk)
    assert ("Drilled" in offered, "Climber" in offered) == (True, False)
    (line,) = told(table.gm.do("learn_skill", member=table.oru, skill=made.drilled))
    assert line.details == ("Presence 3 → 4.",)
    table.gm.do("give_up", member=table.oru, piece=made.staff.key)
    table.gm.do("house_rules", unarmed_presence=2)
    table.gm.do("edit_character", member=table.oru, presence_bonus=3)
    reasons = ("Unarmed: 2.", "Drilled: +1.", "Granted by the GM: +3.")
    assert table.sheet(table.oru).presence.reasons == reasons
    table.ben.refused("edit_character", 403, member=table.oru, presence_bonus=9)

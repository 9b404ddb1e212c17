import pytest

from campaigns.engine.state import TableState
from campaigns.models import CastMember
from campaigns.tables.seats.changes import rename_seat
from characters.derived.d20.unlocks import faults
from rules.models.d20 import Equipment, ReadyMadeLead, Skill, Species
from tests.support.content import starter
from tests.support.table import told


def newest():
    return CastMember.objects.latest("pk")


def begin(player, species="", *skills):
    player.do("begin_lead")
    lead = newest()
    if species:
        player.do("choose_species", member=lead, species=starter(Species, species))
    for name in skills:
        player.do("unlock", member=lead, skill=starter(Skill, name))
    return lead


def builder(person, lead, **query):
    return person.reads(f"cast/{lead.pk}/builder/", **query)


def test_a_player_builds_a_lead_who_enters_the_open_scene(table):
    table.director.do("start_scene", title="The Toll Bridge")
    lead = begin(table.ana, "Human", "Parry", "Riposte", "Fight Captain")
    page = builder(table.ana, lead, step="skills")
    assert "4 XP left" in page
    assert "Clear the Stage Action · 6 XP Needs 6 XP and 4 are left." in page
    locked = table.ana.refused("unlock", member=lead, skill=starter(Skill, "Clear the Stage"))
    assert locked == "Clear the Stage needs 6 XP and 4 are left."
    for name in ("Knife", "Shield", "Sword"):
        table.ana.do("pack_item", member=lead, equipment=starter(Equipment, name))
    assert "4 XP that you have not spent" in table.ana.reads("do/finish_lead/", member=lead.pk)
    table.ana.do("finish_lead", member=lead, name="Ash", pronouns="he/him", story="Left home.")

    sheet, state = table.sheet(lead), TableState(table.campaign)
    assert (sheet.character.name, sheet.character.story) == ("Ash", "Left home.")
    assert {each.name for each in sheet.inventory if each.item.wielded} == {"Sword", "Shield"}
    assert (sheet.talents["muscle"].value.label, sheet.defense.value.label) == ("Master", "Adept")
    assert state.cast_of(state.scenes[0]) == state.leads == [lead]
    assert table.ana.get(f"cast/{lead.pk}/builder/").url.endswith(f"/cast/{lead.pk}/")


def test_the_steps_stay_between_the_player_and_the_directors(table):
    lead = begin(table.ana, "Human", "Parry")
    for event in table.campaign.events.all():
        assert event.facts is None
        assert all(line.minor for line in told(event))
    assert "unlocks Parry" in table.ana.reads()
    assert "unlocks Parry" in table.director.reads()
    assert "unlocks Parry" not in table.ben.receives()
    assert table.ben.get(f"cast/{lead.pk}/builder/").status_code == 302
    stream = table.ben.reads("stream/", page="builder_skills", subject=lead.pk, after=0)
    assert "no longer in the builder" in stream


def test_the_builder_resumes_where_nothing_is_chosen(table):
    response = table.ana.post("begin_lead")
    lead = newest()
    assert response["HX-Redirect"] == f"/tables/{table.id}/cast/{lead.pk}/builder/"
    assert "Choose a Species" in builder(table.ana, lead)
    table.ana.do("choose_species", member=lead, species=starter(Species, "Inkling"))
    table.ana.do("finish_lead", member=lead, look="Smudged.", later="on")
    assert "Carry on building" in table.ana.reads()
    assert "Spend XP on Skills" in builder(table.ana, lead, step="nonsense")
    assert "Smudged." in table.ana.reads("do/finish_lead/", member=lead.pk)


def test_a_change_of_species_flags_what_no_longer_fits_and_blocks_the_finish(table):
    lead = begin(table.ana, "Inkling", "Parry", "Riposte", "Fight Captain", "Clear the Stage")
    table.ana.do("choose_species", member=lead, species=starter(Species, "Human"))
    fault = "The Skills cost 14 XP, and there are only 12."
    assert fault in builder(table.ana, lead, step="species")
    assert table.ana.refused("finish_lead", member=lead, name="Ash") == fault
    table.ana.do("drop_skill", member=lead, skill=starter(Skill, "Parry"))
    table.ana.do("finish_lead", member=lead, name="Ash")


def test_a_skill_that_others_rest_on_is_not_dropped(table):
    lead = begin(table.ana, "Human", "Parry", "Fight Captain")
    reason = table.ana.refused("drop_skill", member=lead, skill=starter(Skill, "Parry"))
    assert "Fight Captain needs a Rank 1 Skill of Stage Combat." in reason


def test_three_common_items_and_no_more(table):
    lead, knife = begin(table.ana), starter(Equipment, "Knife")
    rare = starter(Equipment, "Ring of Second Chances")
    assert "only Common" in table.ana.refused("pack_item", member=lead, equipment=rare)
    for _ in range(3):
        table.ana.do("pack_item", member=lead, equipment=knife)
    assert "at most 3" in table.ana.refused("pack_item", member=lead, equipment=knife)
    table.ana.do("unpack_item", member=lead, item=table.sheet(lead).inventory[0].item)
    assert [each.item.wielded for each in table.sheet(lead).inventory] == [True, True]


def test_a_lead_needs_a_name_and_a_species(table):
    lead = begin(table.ana)
    assert "needs a name" in table.ana.refused("finish_lead", member=lead)
    assert "Choose a Species" in table.ana.refused("finish_lead", member=lead, name="Ash")


def test_a_name_that_ends_like_a_working_name_is_a_name(table):
    lead = begin(table.ana, "Human")
    table.ana.do("finish_lead", member=lead, name="My new Lead", later="on")
    table.ana.do("finish_lead", member=lead)
    assert not table.member("My new Lead").character.building


def test_a_working_name_is_no_name_with_no_seat_or_after_the_seat_is_renamed(table):
    leads = begin(table.ana, "Human"), begin(table.director, "Human")
    rename_seat(actor=table.ana.seat, name="Anneke")
    for lead in leads:
        assert "needs a name" in table.director.refused("finish_lead", member=lead)


def test_only_ones_own_unfinished_lead_is_built(table, bryn):
    lead, human = begin(table.ana), starter(Species, "Human")
    for member in (lead, bryn):
        table.ben.refused("choose_species", status=409, member=member, species=human)
        table.ben.refused("discard_lead", status=409, member=member)
    assert "already have a Lead" in table.ana.refused("begin_lead")
    table.ben.refused("begin_lead", status=403, seat=table.ana.seat)
    table.ana.do("discard_lead", member=lead)
    assert "Build your Lead" in table.ana.reads()


def test_with_no_pack_a_name_is_enough(table):
    table.director.do("choose_packs", packs=[], seen='{"other": 0}')
    assert not table.campaign.packs.exists()
    assert "ready-made" not in table.ana.reads()
    lead = begin(table.ana)
    assert "a name is all that you need" in builder(table.ana, lead)
    table.ana.do("finish_lead", member=lead, name="Ash")
    assert "offer no Methods" in table.ana.reads(f"cast/{lead.pk}/methods/")


def test_every_ready_made_lead_starts_in_one_tap(table):
    leads = ReadyMadeLead.objects.all()
    assert len(leads) == 6
    for number, ready_made in enumerate(leads):
        player = table.sit(f"Player{number}")
        assert ready_made.name in player.reads()
        player.do("begin_lead", ready_made=ready_made)
        sheet = table.sheet(table.member(ready_made.name))
        assert (sheet.character.building, faults(sheet), sheet.xp.left) == (False, {}, 0)
        assert sheet.species == ready_made.species
        assert sheet.hands.used


@pytest.mark.parametrize("why", ["taken", "adjust", "poorer"])
def test_a_ready_made_lead_with_choices_left_opens_in_the_builder(table, why):
    linden = starter(ReadyMadeLead, "Linden")
    if why == "taken":
        table.ben.do("begin_lead", ready_made=linden)
    if why == "poorer":
        type(table.campaign).objects.update(starting_xp=8)
    response = table.ana.post("begin_lead", ready_made=linden, adjust=why == "adjust")
    assert response["HX-Redirect"].endswith(f"{newest().pk}/builder/")
    assert (newest().character.name == "Linden") == (why != "taken")


def test_after_a_death_the_next_lead_has_the_same_xp(table):
    ash = table.lead("Ash", table.ana, base_xp=14)
    table.director.do("award_xp", members=[ash], amount=4)
    ash = table.member("Ash")
    ash.character.perished = True
    ash.character.save()
    assert "Ash has perished. Your next Lead starts with 18 XP." in table.ana.reads()
    assert "Ana needs a new Lead" in table.director.reads()
    table.ana.do("begin_lead", ready_made=starter(ReadyMadeLead, "Linden"))
    sheet = table.sheet(newest())
    assert (sheet.xp.maximum, sheet.xp.left, sheet.character.building) == (18, 6, True)


def test_the_director_sees_who_is_not_ready_and_builds_for_them(table):
    begin(table.ana, "Human", "Parry")
    page = table.director.reads()
    assert "Ana is still building Human, 10 XP left" in page
    assert "Ben has no Lead yet" in page
    assert "has no Lead" not in table.ana.reads()
    table.director.do(
        "begin_lead", seat=table.ben.seat, ready_made=starter(ReadyMadeLead, "Tallow")
    )
    assert table.member("Tallow").seat == table.ben.seat
    assert "Ben has no Lead" not in table.director.reads()


def test_the_invite_stays_on_the_directors_table_until_play_begins(table, ash):
    assert "Show the invite" in table.director.reads()
    assert "Show the invite" not in table.ana.reads()
    table.director.do("start_scene", title="The Toll Bridge", cast=ash)
    assert "Show the invite" not in table.director.reads()

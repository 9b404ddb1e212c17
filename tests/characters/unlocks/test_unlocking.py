import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import CastMember, PackChoice
from campaigns.models.d20 import Respite
from characters.models.d20 import Unlock
from rules.models import Pack
from rules.models.d20 import Method, NpcTemplate, Skill, Species
from rules.signals import announce_change
from tests.support.content import starter
from tests.support.table import told


def skill(name):
    return starter(Skill, name)


def methods(person, member):
    return person.reads(f"cast/{member.pk}/methods/")


def unlock(person, member, *names, **options):
    for name in names:
        person.do("unlock", member=member, skill=skill(name), **options)


def known(table, member):
    return {each.entry.name for each in table.sheet(member).skills}


@pytest.fixture
def homebrew(table):
    pack = Pack.objects.create(name="Homebrew")
    PackChoice.objects.create(campaign_id=table.id, pack=pack, enabled=True)
    return pack


def test_outside_a_respite_only_a_director_who_insists_gives_or_takes_a_skill(table, ash):
    parry = {"member": ash, "skill": skill("Parry")}
    for person in (table.ana, table.director):
        assert person.refused("unlock", **parry) == "Skills are unlocked in a Respite."
    table.ana.refused("unlock", overrule="on", **parry)
    table.director.do("unlock", overrule="on", **parry)
    assert (known(table, ash), table.sheet(ash).xp.left) == ({"Parry"}, 10)
    table.director.do("open_respite", members=[ash])
    assert "known for good" in table.ana.refused("drop_skill", **parry)
    table.director.do("drop_skill", overrule="on", **parry)
    assert (known(table, ash), table.sheet(ash).xp.left) == (set(), 12)


def test_picks_chain_can_be_changed_and_work_once_the_respite_ends(table, ash, bryn):
    table.director.do("open_respite", members=[ash])
    unlock(table.ana, ash, "Parry", "Grand Entrance", "Clear the Stage")
    assert (known(table, ash), table.sheet(ash).xp.left) == (set(), 0)
    table.ana.refused("unlock", status=409, member=ash, skill=skill("Parry"))
    table.ana.refused("drop_skill", member=ash, skill=skill("Grand Entrance"))
    table.ben.refused("drop_skill", status=409, member=ash, skill=skill("Clear the Stage"))
    table.ana.do("drop_skill", member=ash, skill=skill("Clear the Stage"))
    assert table.sheet(ash).xp.left == 6
    assert "in a Respite" in table.ben.refused("unlock", member=bryn, skill=skill("Parry"))
    table.director.do("close_respite", respite=Respite.objects.get(), overrule="on")
    assert known(table, ash) == {"Parry", "Grand Entrance"}


@pytest.mark.parametrize(
    ("picks", "wanted", "needs"),
    [
        (["Mend"], "Fight Captain", "a Rank 1 Skill of Stage Combat"),
        (["Parry"], "Clear the Stage", "a Rank 2 Skill of Stage Combat"),
        (["Trip Line"], "Running Repairs", "Prop Master"),
        (["Flash Pot", "Smoke and Mirrors", "Pyrotechnics"], "Scene Change", "Master Spark"),
        (
            ["Flash Pot", "Smoke and Mirrors", "Pyrotechnics"],
            "Drawn to the Flame",
            "the Species Lampwing",
        ),
    ],
)
def test_a_locked_skill_says_why(table, picks, wanted, needs):
    lead = table.lead("Ash", table.ana, base_xp=30)
    table.director.do("open_respite", members=[lead])
    unlock(table.ana, lead, *picks)
    reason = table.ana.refused("unlock", member=lead, skill=skill(wanted))
    assert reason == f"{wanted} needs {needs}."
    assert f"{skill(wanted).xp_cost} XP Needs {needs}." in methods(table.ana, lead)


def test_a_picked_trait_meets_a_prowess_prerequisite(table):
    lead = table.lead("Ash", table.ana, base_xp=20)
    table.director.do("edit_character", member=lead, species=starter(Species, "Human"))
    table.director.do("open_respite", members=[lead])
    unlock(table.ana, lead, "Parry", "Fight Captain", "Clear the Stage", "Bring Down the House")
    assert table.sheet(lead).talents["muscle"].value.label == "Adept"
    reason = table.director.refused("edit_character", member=lead, species="")
    assert "Bring Down the House needs Master Muscle." in reason


def test_a_granted_skill_opens_no_rank(table, ash, homebrew):
    method = Method.objects.create(pack=homebrew, name="Mime")
    first, second = (
        Skill.objects.create(pack=homebrew, method=method, rank=rank, name=f"Wall {rank}")
        for rank in (1, 2)
    )
    mime = Species.objects.create(pack=homebrew, name="Pierrot")
    mime.abilities.add(first)
    announce_change(homebrew)
    table.director.do("edit_character", member=ash, species=mime)
    table.director.do("open_respite", members=[ash])
    assert known(table, ash) == {"Wall 1"}
    assert "needs a Rank 1" in table.ana.refused("unlock", member=ash, skill=second)


def test_an_unlock_keeps_the_xp_paid(table, ash, homebrew):
    method = Method.objects.create(pack=homebrew, name="Mime")
    wall = Skill.objects.create(pack=homebrew, method=method, rank=1, name="Wall", xp_cost=3)
    announce_change(homebrew)
    table.director.do("open_respite", members=[ash])
    table.ana.do("unlock", member=ash, skill=wall)
    Skill.objects.filter(pk=wall.pk).update(xp_cost=9, retired=True)
    announce_change(homebrew)
    assert table.sheet(ash).xp.left == 9
    assert "Wall" in methods(table.ana, ash)
    event = table.ana.do("drop_skill", member=ash, skill=wall)
    assert told(event)[0].what == "gives up Wall, and has 3 XP back"
    table.ana.refused("unlock", status=409, member=ash, skill=wall)


def test_a_plan_is_free_private_and_says_what_it_needs(table, ash):
    table.director.do("lend", member=ash, seat=table.ben.seat)
    for name in ("Fight Captain", "Clear the Stage", "Throw Down the Gauntlet"):
        table.ana.do("plan_skill", member=ash, skill=skill(name))
    assert (known(table, ash), table.sheet(ash).xp.left) == (set(), 12)
    for person in (table.ana, table.director):
        page = methods(person, ash)
        assert "The plan needs 16 XP" in page
        assert "4 XP still to earn" in page
        assert "Fight Captain 4 XP Also needs a Rank 1 Skill of Stage Combat." in page
    assert "lanned" not in methods(table.ben, ash)
    assert "plans for" not in table.ben.receives()
    table.ben.refused("unplan_skill", status=409, member=ash, skill=skill("Fight Captain"))

    table.ana.do("unplan_skill", member=ash, skill=skill("Clear the Stage"))
    table.director.do("open_respite", members=[ash])
    unlock(table.ana, ash, "Parry", "Fight Captain")
    assert "The plan needs 6 XP" in methods(table.ana, ash)


def test_an_npc_takes_any_skill_and_keeps_it_secret(table, ash):
    troll = table.npc("Grum", template=starter(NpcTemplate, "Toll Troll"), alias="A shape")
    unlock(table.director, troll, "Furnace Breath", "Bring Down the House")
    assert {"Furnace Breath", "Bring Down the House"} <= known(table, troll)
    assert table.ana.get(f"cast/{troll.pk}/methods/").status_code == 404
    stream = table.ana.html("stream/", page="methods", subject=troll.pk, after=0)
    assert "Furnace Breath" not in table.ana.receives() + stream + methods(table.ana, ash)
    for command in ("unlock", "drop_skill", "plan_skill", "unplan_skill"):
        reason = table.ana.refused(command, status=409, member=ash, skill=skill("Furnace Breath"))
        assert "Furnace" not in reason

    table.director.do("edit_character", member=troll, opened="on")
    page = methods(table.ana, troll)
    assert "Furnace Breath" in page
    assert "Grum" not in page
    assert "Gilded Fangs" not in page


@pytest.mark.parametrize("path", ["methods/", "builder/?step=skills"])
def test_queries_do_not_grow_with_skills(table, homebrew, path):
    table.ana.do("begin_lead")
    lead = CastMember.objects.get()

    def queries():
        url = f"/tables/{table.id}/cast/{lead.pk}/{path}"
        table.ana.client.get(url)  # A changed Pack is read once.
        with CaptureQueriesContext(connection) as captured:
            assert table.ana.client.get(url).status_code == 200
        return len(captured)

    before = queries()
    method = Method.objects.create(pack=homebrew, name="Mime")
    for number in range(12):
        wall = Skill.objects.create(pack=homebrew, method=method, rank=1, name=f"Wall {number}")
        wall.requires_skills.add(*Skill.objects.filter(pack=homebrew).exclude(pk=wall.pk))
        Unlock.objects.create(character=lead.character, skill=wall)
    announce_change(homebrew)
    assert queries() == before

"""A copy is its own entry at a table, and namesakes say which Pack they are from."""

import pytest

from campaigns.models import CastMember, PackChoice
from characters.derived.d20.unlocks import Eligibility
from characters.models.d20 import Unlock
from rules.copying import copy_entries, copy_pack
from rules.files.pack_json import write_json
from rules.models import Pack
from rules.models.d12 import Weapon
from rules.models.d20 import Condition, Equipment, Method, Skill, Species
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.rules.files.importing import imported
from tests.support.content import starter
from tests.support.copies import enable, rename
from tests.support.gear import give
from tests.support.table import Table


def by_the_admin(owner):
    pack = Pack.objects.create(name="Winter", owner=owner)
    copy_entries(entries=[starter(Method, "Limelight")], into=pack)
    return pack


def as_a_whole_pack(owner):
    return copy_pack(pack=starter(Method, "Limelight").pack, owner=owner, name="Winter")


def by_its_file(owner):
    return imported(write_json(starter(Method, "Limelight").pack), "Winter", owner).pack


@pytest.mark.parametrize("copied", [by_the_admin, as_a_whole_pack, by_its_file])
def test_a_copied_method_has_its_own_ranks_and_its_own_condition(table, ash, copied):
    table.director.user.is_staff = True
    pack, limelight = copied(table.director.user), starter(Method, "Limelight")
    frostcraft = rename(pack.methods.get(name="Limelight"), "Frostcraft")
    enable(table, pack)
    for skill in limelight.skills.filter(rank=1):
        Unlock.objects.create(character=ash.character, skill=skill)

    standing = Eligibility(table.sheet(ash))
    assert {standing.lock(each) for each in frostcraft.skills.filter(rank=1)} == {""}
    assert all("Rank 1" in standing.lock(each) for each in frostcraft.skills.filter(rank=2))
    assert not any("Rank 1" in standing.lock(each) for each in limelight.skills.filter(rank=2))

    mine = next(s for s in frostcraft.skills.all() if "condition" in str(s.effects))
    [uuid] = {each["condition"] for each in mine.effects["rows"] if "condition" in each}
    old = (condition := pack.conditions.get(uuid=uuid)).name
    rename(condition, "Frostbitten")
    Unlock.objects.create(character=ash.character, skill=mine)
    Unlock.objects.get_or_create(character=ash.character, skill=starter(Skill, mine.name))
    sheet = table.ana.reads(f"cast/{ash.pk}/")
    assert ("Frostbitten" in sheet, old in sheet) == (True, True)


def test_one_pack_brought_by_two_owners_counts_as_two(table, ash, django_user_model):
    first = Pack.objects.create(name="Winter", owner=table.director.user)
    cold = Condition.objects.create(pack=first, name="Shivering")
    chill = stored(row("on_use", "apply_condition", condition=str(cold.uuid), lasts="scene"))
    method = Method.objects.create(pack=first, name="Frost")
    nip = Skill.objects.create(pack=first, name="Nip", method=method, rank=1, effects=chill)
    Skill.objects.create(pack=first, name="Bite", method=method, rank=2)
    other = django_user_model.objects.create_user("other", is_staff=True)
    second = imported(write_json(first), user=other).pack
    rename(second.conditions.get(), "Frostbitten")
    enable(table, first, second)
    Unlock.objects.create(character=ash.character, skill=nip)

    standing = Eligibility(table.sheet(ash))
    assert [bool(standing.lock(each)) for each in second.skills.all()] == [False, True]
    assert "Frostbitten" not in table.ana.reads(f"cast/{ash.pk}/")
    Unlock.objects.update(skill=second.skills.get(name="Nip"))
    assert "Shivering" not in table.ana.reads(f"cast/{ash.pk}/")


def builder_page():
    return f"cast/{CastMember.objects.latest('pk').pk}/builder/"


def both(name, pack):
    return f"{name} ({pack})", f"{name} (Mine)"


def test_namesakes_name_their_packs_wherever_one_is_chosen(table, ash):
    original = starter(Method, "Limelight").pack
    mine = copy_pack(pack=original, owner=table.director.user, name="Mine")
    rename(mine.equipment.get(name="Bow"), "Icicle")
    enable(table, mine)
    species, lead, npc, condition = (
        getattr(original, kind).first().name
        for kind in ("species", "ready_made_leads", "npc_templates", "conditions")
    )
    seen = {lead: table.ben.reads()}
    table.ben.do("begin_lead")
    builder = builder_page()
    for name, step in ((species, "species"), ("Limelight", "skills"), ("Sword", "equipment")):
        seen[name] = table.ben.reads(builder, step=step)
    seen[npc] = table.director.reads("do/add_npc/")
    seen[condition] = table.director.html("do/add_baggage/", member=ash.pk)
    give(table, ash, "Sword")
    table.npc("Smith")
    idea = original.tweak_ideas.first().tweak
    seen[idea] = table.director.reads("do/propose_tweak/", member=ash.pk)
    for name, page in (*seen.items(), ("Sword", table.ben.reads("compendium/"))):
        assert all(each in page for each in both(name, original)), name
    assert "Bow (" not in seen["Sword"]

    PackChoice.objects.update(enabled=False)
    assert "Sword (" not in table.ben.reads(builder, step="equipment")


def test_namesakes_name_their_packs_in_three_phases(db):
    table = Table(ruleset="d12")
    weapon = Weapon.objects.first()
    enable(table, copy_pack(pack=weapon.pack, owner=table.director.user, name="Mine"))
    table.ana.do("begin_lead")
    page = table.ana.reads(builder_page(), step="weapon")
    assert all(each in page for each in both(weapon.name, weapon.pack))


def test_a_secret_namesake_changes_nothing_that_a_player_reads(table):
    pack = Pack.objects.create(name="Mine", owner=table.director.user)
    enable(table, pack)
    table.ben.do("begin_lead")
    pages = ("compendium/", builder_page())
    before = [table.ben.reads(page) for page in pages]
    ability = Species.objects.filter(abilities__isnull=False).first().abilities.first()
    for name in (ability.name, starter(Method, "Limelight").skills.first().name):
        Skill.objects.create(pack=pack, name=name)
    announce_change(pack)
    assert [table.ben.reads(page) for page in pages] == before
    assert f"{ability} (Mine)" in table.director.reads("compendium/")


def test_saving_two_npcs_as_templates_copies_what_they_share_once(table):
    sword, pack = (
        starter(Equipment, "Sword"),
        Pack.objects.create(name="M", owner=table.director.user),
    )
    for name in ("Gull", "Tern"):
        npc = table.npc(name)
        give(table, npc, "Sword")
        table.director.do("save_template", member=npc, name=name, pack=pack)
    [own] = pack.equipment.all()
    assert own.uuid != sword.uuid
    assert [each.equipment.get() for each in pack.npc_templates.all()] == [own, own]

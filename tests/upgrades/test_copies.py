"""Copies that the first release stored with their originals' UUIDs, wherever they come from."""

import json

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.models import CastMember, Event
from characters.derived.d20.unlocks import Eligibility
from characters.models.d12 import D12Stats
from characters.models.d20 import Baggage, Item, Unlock
from rules.checks import check_pack
from rules.copying import copy_entries, copy_pack
from rules.files.pack_json import write_json
from rules.links import Links
from rules.models import Pack
from rules.models.d12 import Npc
from rules.models.d20 import Condition, Method, Skill
from rules.resolvers.effects import references, sentence
from rules.typed_json import to_json
from tests.rules.authoring import row, stored
from tests.rules.files import importing
from tests.support.campaign_files import exported, imported
from tests.support.content import starter
from tests.support.copies import as_first_released, enable, rename
from tests.support.table import Table


def migrate():
    loader = MigrationLoader(connection)
    [key] = (key for key in loader.graph.nodes if key[1].endswith("copies_are_their_own_entries"))
    [operation] = loader.graph.nodes[key].operations
    operation.code(loader.project_state(key).apps, None)


def shares_nothing(pack):
    others = {each.uuid for other in Pack.objects.exclude(pk=pack.pk) for each in Links(other)}
    return not others & {each.uuid for each in Links(pack)}


def sheet_in_words(table, name):
    """Its numbers, and each effect with the very entry that it works on."""
    sheet = table.sheet(table.member(name))
    effects = []
    for source in sheet.sources:
        for each in source.rows:
            found = {
                named.uuid: sheet.library.find(model, named.uuid, source.pack)
                for named in references([each])
                for model in [Skill if named.kind == "skill" else Condition]
            }
            names = {uuid: f"{entry} of {entry.pack}" for uuid, entry in found.items()}
            effects.append((source.name, sentence(each, names)))
    skills = [(known.entry.name, known.entry.pack.name) for known in sheet.skills]
    return sheet.hp, sheet.sp, sheet.xp, sheet.talents, sheet.defense, skills, effects


@pytest.fixture(params=["A Winter", "Winter"], ids=["before the starter", "after it"])
def winter(request, table, ash):
    """Ash has Skills of both Packs, and Baggage and an item that name what they share."""
    original = starter(Method, "Limelight").pack
    pack = as_first_released(
        copy_pack(pack=original, owner=table.director.user, name=request.param)
    )
    enable(table, pack)
    frostcraft = rename(pack.methods.get(name="Limelight"), "Frostcraft")
    for entry in (*pack.conditions.all(), *pack.skills.filter(method=None)):
        rename(entry, f"Cold {entry}")
    character = ash.character
    character.species = pack.species.filter(abilities__isnull=False).first()
    character.save()
    for skill in (starter(Method, "Limelight").skills.first(), *frostcraft.skills.all()[1:]):
        Unlock.objects.create(character=character, skill=skill, xp_paid=1)
    ability = str(original.skills.filter(method=None).last().uuid)
    condition = str(original.conditions.first().uuid)
    grants = stored(row("always", "grant_skill", skill=ability))
    table.director.do("add_baggage", member=ash, name="Haunted")
    baggage = Baggage.objects.get()
    table.director.do("edit_baggage", baggage=baggage, name="Haunted", effects=json.dumps(grants))
    applies = stored(row("on_use", "apply_condition", condition=condition, lasts="scene"))
    Item.objects.create(character=character, improvised={"name": "Bell", "effects": applies})
    return pack


def test_the_migration_sets_copies_apart_and_changes_no_sheet(table, ash, winter):
    before, file = sheet_in_words(table, "Ash"), json.loads(write_json(winter))
    starters = [write_json(each) for each in Pack.objects.filter(is_starter=True)]
    assert not shares_nothing(winter)
    migrate()
    assert shares_nothing(winter)
    assert sheet_in_words(table, "Ash") == before
    assert [write_json(each) for each in Pack.objects.filter(is_starter=True)] == starters
    assert check_pack(winter) == []
    first = winter.methods.get(name="Frostcraft").skills.first()
    assert not Eligibility(table.sheet(ash)).has_unlocked(first)

    # The Pack's own old file still knows its entries, even one that has since been renamed.
    rename(winter.methods.get(name="Frostcraft"), "Rime")
    report = importing.imported(file, user=table.director.user)
    assert (report.pack, report.added) == (winter, [])
    assert report.changed[0].name == "Frostcraft"


def test_undos_record_is_mended_with_the_rows(winter):
    def named():
        return Baggage.objects.get().effects["rows"][0]["skill"]

    old = named()
    migrate()
    record = json.dumps(list(Event.objects.values_list("changes", flat=True)))
    assert named() in record
    assert (old in record) == (old == named()) == (winter.name == "Winter")


@pytest.mark.parametrize("at_home", [False, True])
def test_an_old_campaign_file_opens_with_the_same_sheets(table, winter, at_home):
    before, content = sheet_in_words(table, "Ash"), exported(table)
    migrate()
    copy = imported(content, table.director.user if at_home else None)
    assert sheet_in_words(copy, "Ash") == before
    assert (winter in copy.campaign.packs) == at_home
    [pack] = copy.campaign.packs.filter(is_starter=False)
    assert not {each.uuid for each in Links(pack)} & {
        each.uuid for each in Links(starter(Method, "Limelight").pack)
    }


def test_an_old_file_of_another_copy_overwrites_nothing(table):
    owner, limelight, files = table.director.user, starter(Method, "Limelight"), {}
    for name in ("Shadow", "Frost"):
        pack = Pack.objects.create(name=name, owner=owner)
        for entry in copy_entries(entries=[limelight], into=pack).values():
            rename(entry, f"{name} {entry}")
        files[name] = write_json(as_first_released(pack))
    migrate()
    count = len(list(Links(pack)))
    for added in (count, 0):
        report = importing.imported(files["Shadow"], user=owner, chosen=pack)
        assert (len(report.added), report.changed) == (added, [])
    assert (shares_nothing(pack), check_pack(pack)) == (True, [])


def test_an_npc_of_three_phases_keeps_its_own_packs_conditions(db):
    table = Table(ruleset="d12")
    original = Pack.objects.get(is_starter=True, ruleset="d12")
    pack = as_first_released(copy_pack(pack=original, owner=table.director.user, name="Mine"))
    enable(table, pack)
    name = next(n.name for n in original.npcs.all() if "condition" in str(to_json(n.profile)))
    for each in Npc.objects.filter(name=name):
        table.director.do("add_npc", template=each, name=each.pack.name)
    content = exported(table)
    migrate()
    for seated in (table, imported(content)):
        for member in CastMember.objects.filter(campaign_id=seated.id):
            profile = D12Stats.objects.get(character=member.character).profile
            npc = Npc.objects.get(name=name, pack=profile["pack"])
            assert npc.pack.name == member.character.name
            assert profile == json.loads(json.dumps(to_json(npc.profile)))
    assert (shares_nothing(original), check_pack(pack)) == (True, [])

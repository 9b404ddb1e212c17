from campaigns.engine.state import TableState
from characters.derived.d20.unlocks import for_sale
from characters.models.d20 import Item
from rules.checks import check_pack
from rules.models import Pack
from rules.models.d20 import Equipment, NpcTemplate, Skill, Species
from tests.support.content import starter


def numbers(sheet):
    return (
        [stat.maximum for stat in (sheet.hp, sheet.sp, sheet.ep)],
        sheet.defense.value,
        [figure.value for figure in sheet.talents.values()],
        sorted(known.entry.name for known in sheet.skills),
        sorted((each.name, each.item.wielded) for each in sheet.inventory),
    )


def on_offer(table):
    library = TableState(table.campaign).library
    return for_sale(library), library.offered(Equipment)


def test_a_saved_npc_comes_back_the_same_from_a_pack_that_stands_alone(table):
    npc = table.npc("Captain Vane", template=starter(NpcTemplate, "Watch Officer"), alias="Someone")
    table.director.do("edit_character", member=npc, species=starter(Species, "Caryatid"))
    table.director.do("unlock", member=npc, skill=starter(Skill, "Thick Skin"))
    Item.objects.create(character=npc.character, improvised={"name": "Whistle", "hands": 0})
    before = on_offer(table)

    table.director.do("save_template", member=npc, name="Marble Captain")
    template = NpcTemplate.objects.get(name="Marble Captain")
    assert template.pack.owner == table.director.user
    assert template.pack in table.campaign.packs
    assert check_pack(template.pack) == []
    assert on_offer(table) == before
    assert numbers(table.sheet(table.npc("Second", template=template))) == numbers(table.sheet(npc))
    received = table.ana.receives() + table.ana.html("compendium/")
    assert not any(secret in received for secret in ("Marble Captain", "Vane", "Whistle"))


def test_a_second_template_shares_the_pack_and_needs_a_name_of_its_own(table):
    table.director.do("add_npc", template=starter(NpcTemplate, "Goblin"), count=2)
    goblin = table.member("Goblin 2")
    table.director.do("save_template", member=goblin, name="Imp")
    pack = Pack.objects.get(owner=table.director.user)
    dialog = table.director.html("do/save_template/", member=goblin.pk)
    assert f'value="{pack.pk}" selected' in dialog
    assert 'value="Goblin"' in dialog
    assert "already has" in table.director.refused(
        "save_template", member=goblin, name="Imp", pack=pack
    )
    table.director.do("save_template", member=goblin, name="Hob", pack=pack)
    assert [each.name for each in pack.equipment.all()] == ["Knife"]


def test_only_a_pack_of_ones_own_is_written_to(table):
    npc = table.npc("Rat")
    theirs = Pack.objects.create(name="Theirs", owner=table.ben.user)
    for pack in (theirs, Pack.objects.get(is_starter=True, ruleset="d20")):
        assert "not yours" in table.director.refused(
            "save_template", member=npc, name="R", pack=pack
        )

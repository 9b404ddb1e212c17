import pytest

from campaigns.d20.rolls.modifiers import RollFacts
from characters.models.d20 import Item, Unlock
from rules.models import Pack
from rules.models.d20 import Equipment, Skill
from rules.signals import announce_change
from rules.usage import AffectedCharacter, touched_by
from tests.rules.authoring import row, stored
from tests.support.fights import arm, burden, teach
from tests.support.table import Table, told


def call(table, member, talent, challenge="adept"):
    table.director.do("call_roll", members=member, talent=talent, challenge=challenge)
    return table.cards()[-1]


@pytest.fixture
def homebrew(table):
    pack = Pack.objects.create(name="Homebrew", owner=table.director.user)
    table.director.do("choose_packs", packs=[pack, *table.campaign.packs])
    return pack


def test_an_effect_is_counted_in_the_odds_and_named_in_the_reasons(table, ash):
    burden(ash, "Trust Issues")
    teach(ash, "Star Quality")
    card = call(table, ash, "charm")
    assert "Roll 75% needs 11 0–1 Complication" in table.ana.reads()
    (line,) = told(table.ana.do("roll", card=card, dice="11 2"))
    assert set(line.details) == {"Trust Issues: drops 1 rank.", "Star Quality: Prowess +1."}
    assert line.throws[0].verdict == "Snag"


def test_a_box_counts_only_while_it_is_ticked(table, ash):
    arm(ash, "Dog-Petting Glove")
    card = call(table, ash, "charm")
    (box,) = RollFacts.on(card).rollers[ash.pk].ticks
    tick = {"card": card, "member": ash, "box": box.key}
    assert "Petting a dog Dog-Petting Glove Roll 50%" in table.ana.reads()
    table.ben.refused("tick", 409, applies="on", **tick)
    table.ana.do("tick", applies="on", **tick)
    assert "Roll 87.5% needs 11 1 Complication" in table.ana.reads()
    table.ana.do("tick", applies="false", **tick)
    table.ana.refused("roll", card=card, dice="1 2 3")


def test_a_card_keeps_the_house_rule_that_it_was_dealt_under(table, ash):
    burden(ash, "Trust Issues")
    table.director.do("house_rules", drops_raise_minimum="on")
    card = call(table, ash, "charm", "novice")
    table.director.do("house_rules", drops_raise_minimum="off")
    assert told(table.ana.do("roll", card=card, dice="10"))[0].throws[0].needs == "needs 11"


def test_a_closed_npcs_reasons_are_for_directors(table):
    spy = table.npc("Spy")
    teach(spy, "Star Quality")
    table.director.do("roll", card=call(table, spy, "charm"))
    assert "Star Quality" in table.director.reads()
    assert "Star Quality" not in table.ana.html() + table.ana.html("stream/", after=0)


def test_an_edit_reaches_sheets_at_once_and_the_author_is_told_whom(table, ash, homebrew):
    effects = stored(row("always", "capacity", capacity="hp", amount=2))
    trait = Skill.objects.create(pack=homebrew, name="Stout", kind="trait", effects=effects)
    announce_change(homebrew)
    Unlock.objects.create(character=ash.character, skill=trait)
    assert table.sheet(ash).hp.reasons == ("Base: 10.", "Stout: +2.")
    trait.effects["rows"][0]["amount"] = 5
    trait.save()
    announce_change(homebrew)
    assert "HP 15/15" in table.ana.reads()
    assert touched_by(trait, table.director.user) == [AffectedCharacter("The Lantern Road", "Ash")]
    assert "Ash" not in str(touched_by(trait, table.ben.user))


def test_characters_keep_what_they_have_from_a_pack_put_away(table, ash, homebrew):
    pike = Equipment.objects.create(pack=homebrew, name="Pike")
    announce_change(homebrew)
    Item.objects.create(character=ash.character, equipment=pike)
    table.director.do(
        "choose_packs", packs=list(Pack.objects.filter(is_starter=True, ruleset="d20"))
    )
    assert homebrew not in table.campaign.packs
    assert [held.name for held in table.sheet(ash).inventory] == ["Pike"]


def test_a_director_cannot_enable_anothers_pack(table, homebrew):
    other = Table("Elsewhere")
    assert "Homebrew" not in other.director.reads("do/choose_packs/")
    other.director.refused("choose_packs", packs=homebrew)


def test_a_skill_pays_rolls_and_applies_what_follows(table, ash):
    skill = teach(ash, "Slip into the Wings")
    for die, conditions in (("10", []), ("11", ["In the Wings"])):
        table.ana.do("use_skill", member=ash, skill=skill)
        table.ana.refused("withdraw", 403, card=table.card())
        table.ana.do("roll", card=table.card(), dice=die)
        assert [each.name for each in table.sheet(ash).conditions] == conditions
    assert table.sheet(ash).sp.left == 3
    table.director.do("undo")
    assert (table.sheet(ash).sp.left, table.cards()) == (4, [])


def test_costs_and_limits_are_rules(table, ash):
    table.ana.do("use_skill", member=ash, skill=(luck := teach(ash, "Beginner's Luck")))
    assert "has had its 1 use this Rest" in table.ana.refused("use_skill", member=ash, skill=luck)
    table.director.do("edit_character", member=ash, base_sp=0)
    mend = {"member": ash, "skill": teach(ash, "Mend"), "targets": ash}
    assert "costs 1 SP, and Ash has 0" in table.ana.refused("use_skill", **mend)
    assert "is a Trait" in table.ana.refused(
        "use_skill", member=ash, skill=teach(ash, "Thick Skin")
    )
    assert "is a Cue" in table.ana.refused("use_skill", member=ash, skill=teach(ash, "Parry"))


def test_a_consumables_last_use_works_and_then_it_is_used_up(table, ash):
    table.director.do("damage", members=ash, amount=7)
    drink = {"member": ash, "item": arm(ash, "Leading Lady's Cordial"), "targets": ash}
    table.ana.do("use_item", **drink)
    assert table.sheet(ash).hp.used == 2
    assert "used up" in table.ana.refused("use_item", **drink)


def test_what_only_the_director_can_do_waits_as_a_reminder(table, ash):
    table.ana.do("use_item", member=ash, item=arm(ash, "Crown of the Player King"))
    assert "Everyone else Nearby or closer gains Stage Fright" in table.director.reads()
    table.director.do("heed_reminder", card=table.card())
    assert table.cards() == []


def test_a_contest_skill_acts_on_winning(table, ash):
    critic = table.npc("Critic")
    table.ana.do("use_skill", member=ash, skill=teach(ash, "Withering Review"), targets=critic)
    table.director.do("roll_contest", card=table.card(), member=critic, dice="3")
    table.ana.do("roll_contest", card=table.card(), member=ash, dice="4")
    assert table.sheet(critic).hp.used == 2

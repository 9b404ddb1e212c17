import json

import pytest

from campaigns.models import Scene
from characters.equipment.tweaks.drafts import TweakFacts
from characters.models.d20 import Tweak
from rules.models.d20 import Skill, TweakIdea
from rules.resolvers.d20.terms import Challenge
from rules.resolvers.effects import dump, load
from rules.resolvers.effects.verbs.d20 import D20Holder
from tests.support.gear import give, scales

GUARD = {"when": "wielded", "do": "set_defense", "challenge": "master"}


def effects(*rows):
    return json.dumps({"version": 1, "rows": rows})


@pytest.fixture
def work(table, ash, bryn):
    """Ash's Sword, at a smith's, for a Scale."""
    table.director.do("start_scene", title="Forge", cast=[ash, bryn])
    smith = table.npc("Wayland", alias="Smith", scene=Scene.objects.get())
    table.director.do("award_scales", members=ash, scales=1)
    return {"member": ash, "item": give(table, ash, "Sword"), "crafter": smith, "scales": 1}


@pytest.fixture
def draft(table, work):
    table.ana.do("propose_tweak", **work, tweak="Silent")
    return table.card()


def idea(name):
    return TweakIdea.objects.get(name=name)


def test_each_writes_a_half_both_agree_and_only_then_is_it_paid(table, ash, work, draft):
    assert "Temper is not written" in table.director.refused("agree_tweak", card=draft, version=1)
    table.director.do("write_tweak", card=draft, version=1, temper="Shatters on 3 or less")
    assert "Unagreed Tweak for Ash's Sword Its card waits on Ash" in table.ana.reads()
    assert "Wayland" not in table.ana.receives()
    assert (Tweak.objects.count(), scales(table, ash)) == (0, [1])
    table.ben.refused("agree_tweak", 403, card=draft, version=2)
    table.ana.do("agree_tweak", card=draft, version=2)
    assert scales(table, ash, work["crafter"]) == [0, 1]
    assert "Tweak Silent Temper Shatters on 3 or less" in table.ben.reads(f"cast/{ash.pk}/")
    table.ana.refused("agree_tweak", 409, card=draft, version=2)


def test_an_edit_clears_the_others_agreement_and_an_old_version_is_not_agreed(table, draft):
    table.director.do("write_tweak", card=draft, version=1, temper="Heavy")
    table.ana.do("write_tweak", card=draft, version=2, tweak="Silent and invisible")
    assert TweakFacts.on(table.card()).agreed == ("owner",)
    assert "has changed" in table.director.refused("agree_tweak", 409, card=draft, version=2)
    table.director.do("agree_tweak", card=draft, version=3)
    assert Tweak.objects.get().tweak == "Silent and invisible"


def test_writing_at_the_same_time_keeps_both_and_agrees_to_nothing_unseen(table, draft):
    facts = TweakFacts.on(draft)
    seen = {name: getattr(facts, name) for name in ("tweak", "temper", "scales")}
    table.ana.do("write_tweak", card=draft, version=1, tweak="Deadly")
    typed = {**seen, "temper": "Heavy"}
    table.director.do("write_tweak", card=draft, version=1, seen=json.dumps(seen), **typed)
    facts = TweakFacts.on(table.card())
    assert (facts.tweak, facts.temper, facts.agreed) == ("Deadly", "Heavy", ())


def test_the_owner_writes_either_half_but_only_one(table, work):
    assert "only one half" in table.ana.refused("propose_tweak", **work, tweak="A", temper="B")
    assert "or start from an idea" in table.ana.refused("propose_tweak", **work)
    table.ana.do("propose_tweak", **work, temper="Hums")
    assert "Write the Tweak" in table.director.reads()
    table.ana.refused("write_tweak", 403, card=table.card(), version=1, tweak="Slays")
    table.ben.refused("write_tweak", 403, card=table.card(), version=1, temper="Rusts")


def test_the_director_may_start_it_and_the_owner_turn_it_down(table, ash, work):
    table.director.do("propose_tweak", **work, temper="Hums")
    assert "Write the Tweak" in table.ana.reads()
    table.ana.do("turn_down", card=table.card())
    assert (table.cards(), scales(table, ash)) == ([], [1])


def test_an_idea_brings_its_effects(table, work):
    brittle = idea("Silent but Brittle")
    table.ana.do("propose_tweak", **work, idea=brittle)
    table.director.do("agree_tweak", card=table.card(), version=1)
    assert Tweak.objects.get().temper_effects == dump(load(brittle.temper_effects, D20Holder.TWEAK))


def test_pairs_add_up_work_and_can_be_removed(table, ash, work):
    table.ana.do("wield", member=ash, item=work["item"])
    free = {**work, "scales": 0, "temper": "Hums"}
    for writing in ({"tweak": "Shiny"}, {"tweak": "Guards", "tweak_effects": effects(GUARD)}):
        table.director.do("propose_tweak", **free, **writing)
        table.director.do("agree_tweak", card=table.card(), version=1, for_owner="on")
    assert (Tweak.objects.count(), table.sheet(ash).defense.value) == (2, Challenge.MASTER)
    table.director.do("remove_tweak", tweak=Tweak.objects.get(tweak="Guards"))
    assert (Tweak.objects.count(), table.sheet(ash).defense.value) == (1, Challenge.NOVICE)


@pytest.mark.parametrize(
    "row",
    [
        {"when": "wielded", "do": "damage_dealt", "amount": 1},
        {
            "when": "i_hit",
            "do": "deal_damage",
            "amount": 1,
            "damage_type": "arcane",
            "to": "targets",
        },
    ],
)
def test_no_tweak_adds_damage_though_an_item_may(table, work, row):
    assert load(json.loads(effects(row)), D20Holder.ITEM)
    sharp = {"tweak": "Sharp", "tweak_effects": effects(row), "overrule": "on"}
    assert "Effect 1" in table.director.refused("propose_tweak", **work, **sharp)


def test_an_effect_that_could_never_work_is_refused(table, ash, work):
    work |= {"item": give(table, ash, "Mail Shirt"), "idea": idea("Featherweight")}
    assert "does not suit Mail Shirt" in table.ana.refused("propose_tweak", **work)


def test_it_takes_an_npc_or_another_lead_with_crafting(table, ash, bryn, work):
    give(table, ash, "Tinker's Roll")
    for crafter in ("", ash, bryn):
        asked = {**work, "crafter": crafter, "tweak": "Silent"}
        assert "another Lead with crafting" in table.ana.refused("propose_tweak", **asked)
    give(table, bryn, "Tinker's Roll")
    table.ana.do("propose_tweak", **asked)


def test_the_item_and_the_scale_must_still_be_there(table, ash, work, draft):
    table.director.do("write_tweak", card=draft, version=1, temper="Heavy")
    table.director.do("award_scales", members=ash, scales=1, take="on")
    assert "Ash has 0 Scales" in table.ana.refused("agree_tweak", card=draft, version=2)
    table.ana.do("put_down", member=ash, item=work["item"])
    assert "no longer has Sword" in table.ana.refused("agree_tweak", 409, card=draft, version=2)
    assert "no longer has Sword" in table.ana.reads()


def test_a_closed_npcs_draft_is_secret(table, work):
    smith = work["crafter"]
    blade = {"member": smith, "item": give(table, smith, "Denouement"), "crafter": smith}
    table.director.do("propose_tweak", **blade, tweak="Venomous")
    table.director.do("write_tweak", card=table.card(), version=1, temper="Stinks")
    assert Tweak.objects.get().temper == "Stinks"
    assert "Venomous" not in table.ana.receives()


def test_a_player_writing_effects_is_shown_no_ability(table, work):
    ability = next(skill for skill in Skill.objects.all() if skill.is_ability)
    for person, shown in ((table.director, True), (table.ana, False)):
        dialog = person.html("do/propose_tweak/", member=work["member"].pk)
        assert (str(ability.uuid) in dialog) == shown

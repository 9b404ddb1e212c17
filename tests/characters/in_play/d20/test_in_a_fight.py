"""Combinations that an author is offered, and that no starter Skill happens to use."""

import pytest

from characters.models.d20 import Unlock
from rules.models import Pack
from rules.models.d20 import Skill
from rules.resolvers.d20.gear import Distance
from rules.signals import announce_change
from tests.rules.authoring import row, stored
from tests.support.fights import Fight, arm, teach

BURN = {"do": "deal_damage", "amount": 1, "damage_type": "arcane", "to": "targets"}
LASH_OUT = (row("damaged", "offer_cue"), row("on_success", **BURN))


@pytest.fixture
def fight(table, ash, bryn):
    return Fight(table, ash, bryn)


@pytest.fixture
def invent(table):
    pack = Pack.objects.create(name="Homebrew", owner=table.director.user)

    def invent(member, kind, *rows, **fields):
        skill = Skill(pack=pack, name=f"New {kind}", kind=kind, effects=stored(*rows), **fields)
        skill.sp_cost = 0
        skill.save()
        announce_change(pack)
        Unlock.objects.create(character=member.character, skill=skill)
        return skill

    table.director.do("choose_packs", packs=[pack, *table.campaign.packs])
    return invent


def stab(fight, target, dice="9"):
    fight.director.do("attack", members=fight.goblin(1), target=target, close_in="on", dice=dice)


def test_a_cue_with_an_area_reaches_the_whole_area(table, ash, fight, invent):
    invent(ash, "cue", *LASH_OUT, target="all_enemies", roll="attack", roll_talent="cunning")
    fight.place(fight.goblin(2), ash)
    stab(fight, ash)
    table.ana.do("cue", card=table.card(), offer=0, dice="9")
    assert [fight.damage(fight.goblin(n)) for n in (1, 2, 3)] == [1, 1, 0]


def test_a_cue_aimed_at_the_attacker_needs_them_in_range(table, ash, fight, invent):
    invent(ash, "cue", *LASH_OUT, target="enemy", roll="attack", roll_talent="cunning")
    archer = fight.goblin(2)
    table.director.do("attack", members=archer, target=ash, dice="9", overrule="on")
    assert table.cards() == []
    stab(fight, ash)
    assert fight.offers()[1] == ["Goblin 1 deals Ash 2 Damage"]


@pytest.mark.parametrize(("die", "damage"), [("11", 0), ("10", 2), (None, 2)])
def test_an_attack_waits_for_the_roll_of_a_cue_that_answers_it(
    table, ash, fight, invent, die, damage
):
    soak = row("on_success", "damage_taken", amount=-2, lasts="next_turn")
    invent(ash, "cue", row("hit", "offer_cue"), soak, roll="talent", roll_talent="cunning")
    stab(fight, ash)
    table.ana.do("cue", card=fight.offers()[0], offer=0)
    assert "Waiting on Ash" in table.ben.reads()
    if die:
        table.ana.do("roll", card=fight.cards("talent")[0], dice=die)
    else:
        table.director.do("resolve_attack", card=fight.cards("attack")[0])
    assert (fight.damage(ash), fight.cards("attack")) == (damage, [])


def test_what_a_cues_own_roll_causes_opens_no_further_window(table, ash, fight, invent):
    rows = (row("missed", "offer_cue"), row("on_success", **BURN))
    invent(ash, "cue", *rows, target="enemy", roll="talent", roll_talent="cunning")
    teach(fight.goblin(2), "Get the Hook")
    table.director.do("edit_character", member=fight.goblin(2), base_sp=5)
    stab(fight, ash, "1")
    table.ana.do("cue", card=fight.offers()[0], offer=0)
    table.ana.do("roll", card=fight.cards("talent")[0], dice="20")
    assert (fight.damage(fight.goblin(1)), table.cards()) == (1, [])


def test_a_trait_that_softens_hits_softens_a_counter_attack_too(table, ash, fight, invent):
    arm(ash, "Sword")
    teach(ash, "Riposte")
    invent(fight.goblin(1), "trait", row("hit", "damage_taken", amount=-1))
    stab(fight, ash, "1")
    table.ana.do("cue", card=fight.offers()[0], offer=0, dice="9 9 9")
    assert fight.damage(fight.goblin(1)) == 2


@pytest.mark.parametrize("exit_", [("send_off", {}), ("damage", {"amount": 9})])
def test_until_my_next_turn_ends_though_that_turn_never_comes(table, ash, fight, invent, exit_):
    fight.reinforce("Goblin", name="Hexer")
    hexer, hex_ = table.member("Hexer"), row("on_use", "dice", amount=-1, lasts="next_turn")
    skill = invent(hexer, "action", {**hex_, "to": "targets"}, target="enemy", range=Distance(2))
    fight.end_turn(), fight.end_turn()
    table.director.do("use_skill", member=hexer, skill=skill, targets=ash)
    table.director.do(exit_[0], member=hexer, members=hexer, **exit_[1])
    assert fight.conditions(ash) == ["New action"]
    for _ in range(3):
        fight.end_turn()
    assert fight.conditions(ash) == []


def test_what_the_hidden_leave_on_others_does_not_name_their_skill(table, ash, fight, invent):
    fight.reinforce("Goblin", name="Lurker", hidden="on")
    reek = row("turn_start", "dice", amount=-1, to="enemies", within="nearby", lasts="fight")
    invent(table.member("Lurker"), "trait", reek)
    fight.end_turn(), fight.end_turn()
    assert fight.conditions(ash) == ["Something unseen"]
    assert "New trait" not in table.ana.html()


def test_a_limit_for_each_round_does_not_bind_where_there_are_no_rounds(table, ash, invent):
    skill = invent(ash, "action", limit=1, limit_per="round")
    for _ in range(2):
        table.ana.do("use_skill", member=ash, skill=skill)
    Fight(table, ash).end_turn()
    table.ana.do("use_skill", member=ash, skill=skill)
    assert "1 use this round" in table.ana.refused("use_skill", member=ash, skill=skill).lower()


def test_a_cue_on_a_miss_spoils_the_next_attack_and_not_the_one_it_answers(
    table, ash, fight, invent
):
    jeer = row("missed", "damage_dealt", amount=-1, to="attacker", lasts="next_roll")
    invent(ash, "cue", jeer)
    stab(fight, ash, "1")
    table.ana.do("cue", card=fight.offers()[0], offer=0)
    table.director.do("attack", members=fight.goblin(1), target=ash, dice="9", overrule="on")
    assert (fight.damage(ash), fight.conditions(fight.goblin(1))) == (1, [])

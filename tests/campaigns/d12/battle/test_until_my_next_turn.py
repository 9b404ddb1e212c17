"""What lasts until a next turn counts once: never for nothing, and never twice."""

from dataclasses import replace

import pytest

from characters.models.d12 import D12Stats, KnownTactic
from rules.resolvers.effects import load
from rules.resolvers.effects.verbs.d12 import D12Holder
from rules.signals import announce_change
from rules.typed_json import to_json
from tests.rules.authoring import row, stored
from tests.support.battles import chance, close_in, end_turn


def teach(t, member, *rows, **fields):
    tactic = t.content.pack.tactics.create(name="Trick", cost=1, effects=stored(*rows), **fields)
    KnownTactic.objects.create(character=member.character, tactic=tactic)
    announce_change(t.content.pack)
    return tactic


def applying(condition):
    return row("on_use", "apply_condition", condition=str(condition.uuid), lasts="next_turn")


def next_round(t):
    end_turn(t, overrule="on")
    end_turn(t, overrule="on")


def rolls(t, member, dice="3 4"):
    t.gm.do("roll_chance", member=member, dice=dice)
    return chance(t, member)


def deals(t, member):
    before = t.sheet(t.ogre).harm
    t.gm.do("attack", member=member)
    return t.sheet(t.ogre).harm - before


def test_a_chance_bonus_counts_on_the_next_roll_alone(t):
    tactic = teach(t, t.ines, row("on_use", "chance", amount=2, lasts="next_turn"))
    assert rolls(t, t.ines) == 7
    t.ana.do("use_tactic", member=t.ines, tactic=tactic)
    assert "the end of Ines's next turn" in t.ana.reads(f"cast/{t.ines.pk}/")
    next_round(t)
    assert rolls(t, t.ines) == 9
    next_round(t)
    assert rolls(t, t.ines) == 7


@pytest.mark.parametrize(("edge", "dice"), [("advantage", "1 2 3"), ("disadvantage", "6")])
def test_an_edge_reaches_the_next_roll(t, edge, dice):
    tactic = teach(t, t.ines, applying(getattr(t.content, edge)))
    rolls(t, t.ines)
    t.ana.do("use_tactic", member=t.ines, tactic=tactic)
    next_round(t)
    assert rolls(t, t.ines, dice) == 6
    next_round(t)
    assert rolls(t, t.ines) == 7


@pytest.mark.parametrize("rolled", [False, True])
def test_an_ally_gets_one_roll_whether_or_not_they_have_rolled(t, rolled):
    tactic = teach(
        t, t.ines, row("on_use", "chance", amount=2, to="zone_allies", lasts="next_turn")
    )
    rolls(t, t.ines)
    found = [rolls(t, t.oru)] if rolled else []
    t.ana.do("use_tactic", member=t.ines, tactic=tactic)
    found += [] if rolled else [rolls(t, t.oru)]
    for _ in range(2):
        next_round(t)
        found.append(rolls(t, t.oru))
    assert found == ([7, 9, 7] if rolled else [9, 7, 7])


@pytest.fixture
def reckless(t):
    """Ines has just taken +3 Attack now, for a disadvantage next round."""
    rows = stored(row("always", "attack_bonus", amount=3), row("always", "disadvantage"))
    condition = t.content.pack.d12_conditions.create(name="Reckless", effects=rows)
    tactic = teach(t, t.ines, applying(condition))
    close_in(t)
    rolls(t, t.ines)
    t.ana.do("use_tactic", member=t.ines, tactic=tactic)
    return condition


def test_only_the_unused_part_of_a_condition_goes_on(t, reckless):
    assert deals(t, t.ines) == 8
    next_round(t)
    assert (rolls(t, t.ines, "5"), deals(t, t.ines)) == (5, 5)
    next_round(t)
    assert not t.sheet(t.ines).conditions


def test_an_effect_that_removes_a_condition_removes_both_parts(t, reckless):
    calm = row("on_use", "remove_condition", condition=str(reckless.uuid), to="zone_allies")
    t.content.pack.tactics.filter(name="Trick").update(name="Fury")
    tactic = teach(t, t.oru, calm)
    rolls(t, t.oru)
    t.ben.do("use_tactic", member=t.oru, tactic=tactic)
    assert not t.sheet(t.ines).conditions


def test_it_ends_with_the_battle(t, reckless):
    t.gm.do("begin_calm", scene=t.scene, overrule="on")
    assert not t.sheet(t.ines).conditions


def test_a_weakness_blunts_the_npcs_next_attack_alone(t):
    profile = t.sheet(t.ogre).profile
    rows = stored(row("exploited", "harm_dealt", amount=-2, lasts="next_turn"))
    knee = replace(profile.weaknesses[0], provokes="", rows=load(rows, D12Holder.WEAKNESS))
    stats = D12Stats.objects.filter(character=t.ogre.character)
    stats.update(profile=to_json(replace(profile, weaknesses=(knee,))))
    close_in(t)
    t.gm.do("exploit_weakness", member=t.ogre, weakness="Bad Knee")
    harm = []
    for _ in range(2):
        end_turn(t, overrule="on")
        t.gm.do("npc_attack", members=t.ogre.pk, attack="Club", target=t.ines)
        harm.append(t.sheet(t.ines).harm)
        end_turn(t, overrule="on")
    assert harm == [1, 4]

import json
from dataclasses import asdict
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.resolvers.d12 import split_attack, task
from rules.resolvers.d12.attacks import attack_harm, attack_total, harmed, is_even_split, is_out
from rules.resolvers.d12.chance import ADVANTAGE, DISADVANTAGE, ChanceRoll
from rules.resolvers.d12.figures import harm_limit, presence
from rules.resolvers.d12.tasks import Task, odds
from rules.resolvers.d12.terms import Phase, Reach
from rules.resolvers.d12.zones import ZoneMap
from rules.resolvers.dice import DiceError
from tests.rules.authoring import row, source


def passive(name, do, **fields):
    return source(name, "d12_condition", row("always", do, **fields))


@pytest.mark.parametrize(
    ("target", "dice", "succeeded"),
    [(6, [5], False), (6, [6], True), (9, [4, 10], True), (9, [4, 8], False)],
)
def test_a_task_keeps_the_higher_die(target, dice, succeeded):
    assert task(target, dice).succeeded is succeeded


@pytest.mark.parametrize("dice", [[], [0], [13], [1, 2, 3]])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(ValueError, match=r"d12 shows|roll takes"):
        task(6, dice)


@pytest.mark.parametrize("target", range(27))
def test_the_odds_of_every_target_match_the_closed_forms(target):
    misses = min(max(target - 1, 0), 12)
    assert odds(target) == odds(target, add=True) == Fraction(12 - misses, 12)
    assert odds(target, helped=True) == 1 - Fraction(misses, 12) ** 2
    ways = sum(12 - abs(total - 13) for total in range(max(target, 2), 25))
    assert odds(target, helped=True, add=True) == Fraction(ways, 144)


def test_help_spares_the_roll_in_calm_adds_a_die_in_tension_and_nothing_in_battle():
    calm, tension, battle = (Task(phase, help="Climber") for phase in Phase)
    assert [each.dice for each in (calm, tension, battle, Task(Phase.CALM))] == [0, 2, 1, 1]
    assert (calm.odds, calm.roll([]).succeeded, calm.roll([]).result) == (1, True, None)
    assert (tension.odds, battle.odds) == (Fraction(119, 144), Fraction(7, 12))
    with pytest.raises(DiceError, match="takes 1 die, not 2"):
        battle.roll([4, 10])


def test_a_task_keeps_its_reading_through_json():
    frozen = json.dumps(asdict(Task(Phase.TENSION, 9, "Climber", add=True)))
    rolled = Task(**json.loads(frozen)).roll([4, 5])
    assert (rolled.result, rolled.succeeded) == (9, True)
    assert rolled.reasons == ("Target 9: exceptional.", "Climber helps: 2d12, added together.")


@pytest.mark.parametrize(
    "fields",
    [("calm", 9), ("tension", 7), ("battle", 7), ("tension", 9, "", "Ogre")],
)
def test_a_target_that_the_phase_lacks_is_refused(fields):
    with pytest.raises(ValueError, match="target"):
        Task(*fields)


@pytest.mark.parametrize(
    ("sources", "dice", "used_up"),
    [
        ([], 2, set()),
        ([ADVANTAGE, passive("Rope", "advantage")], 3, {"advantage", "rope"}),
        ([DISADVANTAGE, passive("Mud", "disadvantage")], 1, set()),
        ([ADVANTAGE, DISADVANTAGE, passive("Mud", "disadvantage")], 2, {"advantage"}),
    ],
)
def test_advantage_and_disadvantage_cancel_and_do_not_stack(sources, dice, used_up):
    assert (ChanceRoll(sources).dice, ChanceRoll(sources).used_up) == (dice, used_up)


def test_chance_is_the_sum_and_never_negative():
    assert ChanceRoll([ADVANTAGE]).roll([3, 4, 4]).value == 11
    assert ChanceRoll([]).odds(7) == Fraction(21, 36)
    rolled = ChanceRoll([DISADVANTAGE, passive("Dazed", "chance", amount=-2)]).roll([1])
    assert rolled.value == 0
    assert rolled.reasons == ("Disadvantage: 1d6.", "Dazed: −2 Chance.", "Never below 0.")
    with pytest.raises(DiceError, match="1 to 6, not 7"):
        ChanceRoll([]).roll([7, 1])


def test_an_attack_bonus_adds_to_the_attack_and_not_to_presence():
    sources = [passive("Drilled", "presence", amount=1), passive("Lunge", "attack_bonus", amount=2)]
    mine = presence(4, "Spear", sources * 2)
    assert (mine.value, mine.reasons) == (5, ("Spear: 4.", "Drilled: +1."))
    total = attack_total(mine.value, sources)
    assert (total.value, total.reasons) == (7, ("Presence: 5.", "Lunge: +2 Attack."))


@settings(derandomize=True, database=None)
@given(st.integers(0, 200), st.integers(1, 20))
def test_an_attack_is_split_whole_evenly_and_largest_first(total, enemies):
    shares = split_attack(total, enemies)
    assert (sum(shares), len(shares)) == (total, enemies)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= 1
    assert is_even_split(total, shares[::-1])
    assert not is_even_split(total, [shares[0] + 1, *shares[1:]])


def test_a_lopsided_split_is_not_even():
    assert not is_even_split(7, [5, 2])


@pytest.mark.parametrize(
    ("share", "dealt", "taken", "harm"), [(3, 1, -2, 2), (0, 1, 1, 0), (1, -1, 2, 0), (2, 1, -9, 0)]
)
def test_harm_counts_the_attacker_then_the_defender(share, dealt, taken, harm):
    attacker = [passive("Keen", "harm_dealt", amount=dealt)]
    assert attack_harm(share, attacker, [passive("Hide", "harm_taken", amount=taken)]).value == harm


def test_harm_stops_at_the_limit_and_any_healing_brings_a_character_back():
    assert [harmed(2, 4, 3), harmed(3, -1, 3), harmed(9, -1, 3), harmed(1, -5, 3)] == [3, 2, 2, 0]
    assert harmed(90, 20, None) == 110
    assert [is_out(2, 3), is_out(3, 3), is_out(99, None)] == [False, True, False]
    frail = source("Frail", "d12_skill", row("always", "harm_limit", amount=-20))
    assert harm_limit(12, [frail]).value == 1


def test_zones_reach_and_lead_along_their_links():
    zones = ZoneMap(["Yard", "Bridge", "Tower", "Isle"], [("Bridge", "Yard"), ("Bridge", "Tower")])
    assert zones.links == [("Yard", "Bridge"), ("Bridge", "Tower")]
    assert [len(zones.within("Yard", reach)) for reach in Reach] == [1, 2, 4]
    assert [zones.neighbours(each) for each in ("Bridge", "Isle")] == [["Yard", "Tower"], []]
    with pytest.raises(ValueError, match="two different Zones"):
        ZoneMap(["Yard"], [("Yard", "Moat")])

from fractions import Fraction
from itertools import product

import pytest

from rules.resolvers.d20 import Challenge, Outcome, Prowess, odds, perishes, roll
from rules.resolvers.d20.contest import Contender, contest_odds, winner
from rules.resolvers.d20.fate import Fate, perishing_odds
from rules.resolvers.d20.modifiers import Dial, Modifier
from rules.resolvers.d20.talent import Attempt

NOVICE, ADEPT, MASTER = Prowess
PERCENT = {
    NOVICE: ("80", "50", "25", "5"),
    ADEPT: ("96", "75", "43.75", "9.75"),
    MASTER: ("99.2", "87.5", "57.8125", "14.2625"),
}


def hands(count):
    return list(product(range(1, 21), repeat=count))


@pytest.mark.parametrize(("prowess", "challenge"), list(product(Prowess, Challenge)))
def test_every_hand_of_dice_adds_up_to_the_odds_table(prowess, challenge):
    expected = PERCENT[prowess][challenge - 1]
    results = [roll(prowess, challenge, dice) for dice in hands(prowess)]
    met = sum(result.outcome is not Outcome.MISHAP for result in results)
    assert Fraction(met, len(results)) == odds(prowess, challenge) == Fraction(expected) / 100
    assert {result.complications for result in results} == {int(prowess < challenge)}


@pytest.mark.parametrize(
    ("challenge", "twist", "drops"), list(product(Challenge, [0, 1], [0, 1, 2]))
)
def test_the_odds_match_every_hand_under_twists_and_drops(challenge, twist, drops):
    met = sum(roll(ADEPT, challenge, dice, twist, drops).outcome.succeeded for dice in hands(2))
    assert Fraction(met, 400) == odds(ADEPT, challenge, twist, drops)


@pytest.mark.parametrize(
    ("prowess", "challenge", "dice", "twist", "drops", "outcome", "complications"),
    [
        (MASTER, "MASTER", [6, 16, 11], False, 0, "SUCCESS", 0),
        (MASTER, "MASTER", [6, 15, 11], False, 0, "MISHAP", 0),
        (NOVICE, "THEATRICAL", [20], False, 0, "SNAG", 1),
        (MASTER, "THEATRICAL", [1, 1, 20], False, 0, "SNAG", 1),
        (NOVICE, "MASTER", [9], True, 0, "MISHAP", 2),
        (NOVICE, "ADEPT", [5], True, 0, "SNAG", 2),
        (ADEPT, "ADEPT", [5, 1], True, 0, "SNAG", 1),
        (NOVICE, "NOVICE", [5], True, 0, "SUCCESS", 0),
        (NOVICE, "NOVICE", [5], False, 1, "SNAG", 1),
        (NOVICE, "NOVICE", [4], False, 1, "MISHAP", 0),
        (NOVICE, "NOVICE", [20], False, 2, "MISHAP", 0),
        (NOVICE, "ADEPT", [11], False, 1, "SNAG", 2),
        (NOVICE, "ADEPT", [11], False, 2, "MISHAP", 1),
    ],
)
def test_outcomes_on_the_thresholds(prowess, challenge, dice, twist, drops, outcome, complications):
    result = roll(prowess, Challenge[challenge], dice, twist=twist, rank_drops=drops)
    assert (result.outcome, result.complications) == (Outcome[outcome], complications)


@pytest.mark.parametrize("dice", [[], [0], [21], [5] * 6])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(ValueError, match=r"d20 shows|roll takes"):
        roll(NOVICE, Challenge.NOVICE, dice)


def attempt(*turns, challenge=Challenge.ADEPT, **options):
    modifiers = tuple(Modifier("Source", dial, amount) for dial, amount in turns)
    return Attempt(NOVICE, challenge, modifiers=modifiers, **options)


@pytest.mark.parametrize(("drops", "minimum"), [(0, 5), (1, 11), (2, 16), (3, 20), (4, 20)])
def test_the_house_rule_raises_the_minimum_and_brings_no_complication(drops, minimum):
    raised = attempt((Dial.RANK_DROPS, drops), challenge=Challenge.NOVICE, drops_raise_minimum=True)
    assert (raised.minimum, raised.resolve([20]).outcome) == (minimum, Outcome.SUCCESS)


def test_the_best_set_comes_before_shifts_and_the_clamp_comes_last():
    turns = [(Dial.PROWESS, -1), (Dial.SET_PROWESS, 3), (Dial.SET_PROWESS, 2)]
    assert attempt(*turns).prowess is ADEPT
    assert attempt((Dial.PROWESS, -2), (Dial.PROWESS, 2)).prowess is NOVICE


def test_extra_dice_are_not_prowess_and_the_pool_stays_within_one_to_five():
    assert attempt((Dial.DICE, 2)).resolve([1, 1, 20]).complications == 1
    assert [attempt((Dial.DICE, extra)).pool for extra in (-2, 9)] == [1, 5]


def test_fate_needs_eleven():
    assert [Fate().resolve(die).outcome for die in (10, 11)] == [Outcome.MISHAP, Outcome.SUCCESS]
    assert Fate().odds == Fraction(1, 2)


@pytest.mark.parametrize(("baggage", "deadly"), [(0, 0), (1, 0), (3, 2), (21, 20), (30, 20)])
def test_a_die_strictly_below_the_baggage_perishes(baggage, deadly):
    assert [die for die in range(1, 21) if perishes(die, baggage)] == list(range(1, deadly + 1))
    assert perishing_odds(baggage) == Fraction(deadly, 20)


def test_contest_odds_match_every_pair_of_hands():
    winners = [winner(mine, theirs) for mine in hands(2) for theirs in hands(1)]
    assert contest_odds(2, 1) == Fraction(winners.count(0), winners.count(0) + winners.count(1))
    assert winner([13, 2], [13]) is None


def test_only_a_contests_winner_pays_for_a_rank_drop():
    dropped = Contender(NOVICE, (Modifier("Trust Issues", Dial.RANK_DROPS, 2),))
    assert (dropped.complications(won=True), dropped.complications(won=False)) == (1, 0)

"""Odds are short, near the truth, and certain only when they are."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.resolvers.wording import percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(175, 256), "68.4%"),
        (Fraction(7, 12), "58.3%"),
        (Fraction(1, 16), "6.3%"),
        (Fraction(1, 2), "50%"),
        (Fraction(23, 144), "16%"),
        (Fraction(0), "0%"),
        (Fraction(1), "100%"),
        (Fraction(1, 20) ** 5, "<0.1%"),
        (1 - Fraction(1, 20) ** 5, ">99.9%"),
    ],
)
def test_odds_are_rounded_to_one_place(chance, shown):
    assert percent(chance) == shown


@given(st.fractions(0, 1).filter(lambda chance: 0 < chance < 1))
def test_what_could_go_either_way_never_reads_as_certain(chance):
    shown = percent(chance)
    number = Fraction(shown.strip("<>%"))
    assert 0 < number < 100
    assert abs(number - 100 * chance) < Fraction(1, 10)
    assert len(shown) <= 6

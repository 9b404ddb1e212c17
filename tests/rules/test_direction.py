import pytest

from rules.direction import isolated, set_apart


def marked(text):
    return text.translate({0x2068: "<", 0x2069: ">", 0x200E: "|"})


@pytest.mark.parametrize(
    "expected",
    [
        "gives <דנה> 3 Scales",
        "|<ليلى> rolls Charm",
        "attacks <גובלין 1, גובלין 2>",
        "|<דנה> 44% · <אבי> 25% to hit",
        "begins: <שוק (לילה) גדול!>",
        "wields <חרב> (2 hands)",
        "|<חרב>: 3 Damage.",
        "Frère rolls 검술",
    ],
)
def test_a_name_leaves_the_words_and_numbers_around_it_alone(expected):
    told = isolated(expected.translate(dict.fromkeys(map(ord, "<>|"))))
    assert marked(told) == expected
    assert isolated(told.removeprefix("\u200e")) == told


def test_a_stray_override_is_dropped():
    assert isolated("hits \u2069\u202eAsh for 12") == "hits Ash for 12"
    assert marked(set_apart("\u2069\u202eיש לי 3 HP")) == "<יש לי 3 HP>"

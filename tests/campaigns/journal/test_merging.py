import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.journal.merging import merge


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged", "clashed"),
    [
        ("a b c", "A b c", "a b C", "A b C", False),
        ("a b", "A b", "a B", "A B", False),
        ("a", "a m", "a t", "a t m", False),
        ("", "m", "t", "t m", False),
        ("a b c", "a c", "a b c d", "a c d", False),
        ("a b c", "a X c d", "a X c", "a X c d", False),
        ("a b", "m b", "t b", "t m b", True),
        ("a b", "b", "t b", "t b", True),
    ],
)
def test_known_merges(base, mine, theirs, merged, clashed):
    texts = [text.replace(" ", "\n") for text in (base, mine, theirs, merged)]
    assert merge(*texts[:3]) == (texts[3], clashed)


def lines(letters):
    return st.lists(st.sampled_from([*letters, ""]), max_size=8)


@given(lines("abc"), lines("abcxy"), lines("abcyz"))
def test_no_new_line_is_lost_and_none_is_invented(base, mine, theirs):
    merged, _ = merge(*map("\n".join, (base, mine, theirs)))
    assert {*mine, *theirs} - {*base, ""} <= set(merged.split()) <= {*mine, *theirs}

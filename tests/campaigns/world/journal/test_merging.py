import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.world.journal.merging import merge
from tests.support.journal import Editor, write


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged", "clashed"),
    [
        ("a b c", "A b c", "a b C", "A b C", False),
        ("a b", "A b", "a B", "A B", False),
        ("a", "a m", "a t", "a t m", False),
        ("", "m", "t", "t m", False),
        ("a b c", "a c", "a b c d", "a c d", False),
        ("a b c", "a X c d", "a X c", "a X c d", False),
        ("a b", "a b m", "a B", "a B m", False),
        ("a b", "a B", "a b t", "a B t", False),
        ("a b", "m a b", "A b", "m A b", False),
        ("a b", "a m b", "A B", "A m B", False),
        ("a b", "a b m", "a", "a m", False),
        ("a b", "a", "A b", "A", False),
        ("a b", "a B m", "A b t", "A B m t", False),
        ("a b", "a B m", "a B", "a B m", False),
        ("a", "a m", "a m t", "a m t", False),
        ("a b", "a M m", "a T", "a T M m", True),
        ("a b", "m b", "t b", "t m b", True),
        ("a b", "b", "t b", "t b", True),
    ],
)
def test_known_merges(base, mine, theirs, merged, clashed):
    texts = [text.replace(" ", "\n") for text in (base, mine, theirs, merged)]
    assert merge(*texts[:3]) == (texts[3], clashed)


@pytest.mark.parametrize(
    ("base", "one", "other", "clashed"),
    [
        ("a b", "", "b a", True),
        ("a b c", "c b", "c a", True),
        ("a b c", "c a b", "a c b", True),
        ("a b c", "c a b", "a b C", True),
        ("a b c", "c a b", "a B c", False),
        ("a b c", "c a b", "c a m b", False),
    ],
)
def test_a_moved_line_clashes_only_if_the_other_changed_it_too(base, one, other, clashed):
    base, one, other = (text.replace(" ", "\n") for text in (base, one, other))
    assert merge(base, one, other)[1] == merge(base, other, one)[1] == clashed


SHUFFLED = st.lists(st.sampled_from("abcd"), unique=True)


@settings(max_examples=500)
@given(SHUFFLED, SHUFFLED)
def test_with_no_clash_just_the_lines_that_both_kept_are_there_once(mine, theirs):
    merged, clashed = merge(*map("\n".join, ("abcd", mine, theirs)))
    assert clashed or sorted(merged.split()) == sorted({*mine} & {*theirs})


def lines(letters):
    return st.lists(st.sampled_from([*letters, ""]), max_size=8)


@given(lines("abc"), lines("abcxy"), lines("abcyz"))
def test_no_new_line_is_lost_and_none_is_invented(base, mine, theirs):
    merged, _ = merge(*map("\n".join, (base, mine, theirs)))
    assert {*mine, *theirs} - {*base, ""} <= set(merged.split()) <= {*mine, *theirs}


OLD = ["The ferry sinks", "Bring 40 crowns", "Mud up to my hips", "灯台は暗い", "Who left?"]


@st.composite
def two_edits(draw):
    """For each old line, what each person did to it. At most one of them changed it."""
    deeds = st.sampled_from(["kept", "reworded", "removed"])
    old = OLD[: draw(st.integers(1, len(OLD)))]
    changes = [(line, draw(st.sampled_from("XZ")), draw(deeds)) for line in old]
    added = {who: draw(st.sets(st.integers(0, len(old)))) for who in "XZ"}
    return changes, added, draw(st.sampled_from(["\n", "\n\n"]))


def edited(changes, added, by):
    lines = []
    for at, (line, who, deed) in enumerate([*changes, ("", "", "")]):
        lines += [f"{each}{each}{at}" for each in by if at in added[each]]
        if line and (who not in by or deed != "removed"):
            lines.append(f"{line}!" if who in by and deed == "reworded" else line)
    return lines


@settings(max_examples=500)
@given(two_edits())
def test_changes_to_different_lines_are_all_kept_in_order_with_no_clash(edits):
    changes, added, between = edits
    base, mine, theirs, both = (edited(changes, added, by) for by in ("", "X", "Z", "XZ"))
    text, clashed = merge(*map(between.join, (base, mine, theirs)))
    merged = [line for line in text.splitlines() if line]
    assert (sorted(merged), clashed) == (sorted(both), False)
    for side in (mine, theirs):
        assert [line for line in merged if line in side] == [each for each in side if each in both]


@given(two_edits(), st.data())
def test_a_line_that_both_reword_always_clashes_and_neither_is_lost(edits, data):
    changes, added, between = edits
    at = data.draw(st.integers(0, len(changes) - 1))
    line = changes[at][0]
    changes[at] = (line, "X", "kept")
    base, mine, theirs = (between.join(edited(changes, added, by)) for by in ("", "X", "Z"))
    text, clashed = merge(base, mine.replace(line, f"{line}?"), theirs.replace(line, f"{line}."))
    assert clashed
    assert f"{line}.\n{line}?" in text


def test_a_last_line_is_added_while_the_one_above_is_reworded(table):
    note = write(table.ana, "Clues", "A key\nA map", "shared")
    ana, ben = Editor(table.ana, note), Editor(table.ben, note)
    assert ana.save(text="A key\r\nA torn map")
    assert ben.save(text="A key\r\nA map\r\nA ring")
    assert Editor(table.ana, note).text == "A key\nA torn map\nA ring"


def test_a_line_added_to_a_secret_that_was_removed_is_not_laid_bare(table):
    text = "The inn\n\n> [!secret]\n> It is a trap"
    note = write(table.director, "Plans", text, "shared")
    one, other = Editor(table.director, note), Editor(table.director, note)
    assert one.save(text="The inn")
    assert not other.save(text=f"{text}\n> The cook did it")
    assert "The cook did it" in other.text
    assert "The cook" not in table.ana.reads(f"journal/{note.pk}/")

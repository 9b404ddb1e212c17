import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.search.marking import EXCERPT, bare, excerpt, marked
from rules.search.query import Query, spaced


def shown(pieces):
    return "".join(f"<{each.text}>" if each.marked else each.text for each in pieces)


def rank(typed, name="", text=""):
    return Query.parse(typed).rank([spaced(name)], spaced(text))


def test_names_come_first_then_whole_words_then_parts():
    best_first = [
        rank("owe", name="Owe"),
        rank("owe", name="What we owe"),
        rank("owe", name="Owen"),
        rank("owe", text="You (still) owe, and Prowess will not help."),
        rank("owe", text="He owes."),
        rank("owe", name="Prowess"),
        rank("owe", text="The tower."),
    ]
    assert best_first == sorted(set(best_first))


@pytest.mark.parametrize("quotes", ['""', "“”", "„“", "«»", "‘’", "''"])
def test_a_phrase_is_found_whole_and_in_order(quotes):
    typed = f"{quotes[0]}salt road{quotes[1]} toll"
    assert rank(typed, text="A toll on the Salt\nRoad.") is not None
    assert rank(typed, text="A toll of salt on the road.") is None
    assert rank(typed, text="A toll on the basalt road.") is None
    assert rank(typed, name="Salt", text="Road toll") is None


def test_an_apostrophe_begins_no_phrase():
    assert rank("ash’s sister's", text="Her sister's ring was Ash's.") is not None


@pytest.mark.parametrize("typed", ["", '""', "%", "_ … !"])
def test_no_words_find_nothing(typed):
    assert rank(typed, name=typed, text="100% of_it") is None


@pytest.mark.parametrize(
    ("typed", "text", "expected"),
    [
        ("zoe", "Straße ZOË’s", "Straße <ZOË>’s"),
        ("zoe", "Zoe\u0308 and co", "<Zoë> and co"),
        ("strasse aesir", "ﬁne Straße der Æsir", "ﬁne <Straße> der <Æsir>"),
        ("owe", "We owe the tower", "We <owe> the tower"),
        ("owe", "The tower", "The t<owe>r"),
        ('"salt road"', "salt, the Salt — Road", "salt, the <Salt — Road>"),
        ("МОЙ", "мои мой", "мои <мой>"),
        ('"東京"', "私は東京に行く", "私は<東京>に行く"),
        ("किताब", "यह किताब है", "यह <किताब> है"),
    ],
)
def test_the_match_is_marked_in_the_text_as_it_was_written(typed, text, expected):
    assert shown(marked(Query.parse(typed), text)) == expected


@pytest.mark.parametrize("towers", [0, 66, 67, 133, 80_000])
def test_an_excerpt_is_of_the_best_match_however_late(towers):
    text = shown(excerpt(Query.parse("owe"), f"{'töwer ' * towers}we owe {'tower ' * 99}"))
    assert "we <owe> tower" in text
    assert len(text) <= EXCERPT + 4


@given(st.text(max_size=12), st.text(max_size=300))
def test_any_text_can_be_marked(typed, text):
    query = Query.parse(typed)
    assert len(shown(excerpt(query, f"{text} {typed}"))) < 10 * EXCERPT


def test_markdown_loses_its_marks_and_addresses():
    text = "## A\n> [!note] **Or**sino _and_ [[Wick|the town]], [a map](http://x/y) snake_case"
    assert bare(text).split() == ["A", "Orsino", "and", "the", "town,", "a", "map", "snake_case"]

"""Lists and tables as people write them, and what a roll on them gives."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.markdown import render_markdown
from rules.markdown.parser import PARSER
from rules.roll_tables.faults import faults_of
from rules.roll_tables.finding import find_tables
from rules.roll_tables.formulas import FORMULA, with_formulas
from rules.roll_tables.rolling import Link, Linked, roll_on
from rules.roll_tables.tokens import words_of


def tables(text):
    return [found.table for found in find_tables(PARSER.parse(text))]


def grid(*rows):
    head, *body = (f"| {row} |" for row in rows)
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *body])


def results(table):
    """The words of every row that has each outcome."""
    return {
        number: " + ".join(
            "/".join(words_of(part.inline) for part in row.parts)
            for row in table.rows
            if row.has(number)
        )
        for number in table.die.outcomes
    }


def rolled(text, *faces, follow=lambda address, words: Link(words)):
    left = list(faces)
    result = roll_on(Linked(tables(text)[0], follow), lambda f: f.roll(lambda sides: left.pop(0)))
    assert not left
    return result


@pytest.mark.parametrize(
    ("heading", "lowest", "highest", "count"),
    [
        *[(each, 1, 6, 6) for each in ("d6", "D6", "1d6", "1 d 6", "ｄ６", "`dice: 1d6`")],
        *[(each, 1, 8, 8) for each in ("Roll (d8)", "**d8**", "d8 Roll", "d8 - 3 kinds", "_1D8_")],
        *[(each, 1, 100, 100) for each in ("D100", "d%", "d00", "1d100")],
        ("2d6", 2, 12, 11),
        ("d12 + d8", 2, 20, 19),
        ("d6−1", 0, 5, 6),
        ("d66", 11, 66, 36),
    ],
)
def test_a_heading_names_its_die(heading, lowest, highest, count):
    (table,) = tables(grid(f"{heading} | Result", "1 | a"))
    outcomes = table.die.outcomes
    assert (outcomes[0], outcomes[-1], len(outcomes)) == (lowest, highest, count)


@pytest.mark.parametrize("heading", ["Level", "R2D2", "Third6", "d0", "d1", "d99999", "500d100"])
def test_a_table_without_a_usable_die_is_not_rolled(heading):
    assert not tables(grid(f"{heading} | Result", "1 | a", "2 | b"))


def test_a_long_sum_is_not_a_tables_die():
    assert tables(grid("d4+d6+d8+d10-3 | Result", "1 | a", "2 | b"))
    assert not tables(grid(f"d4{'+d4' * 50} | Result", "51 | a", "52 | b"))


@pytest.mark.parametrize(
    ("die", "typed", "numbers"),
    [
        *[("d6", f"2{dash}4", [2, 3, 4]) for dash in ("-", "–", "—", "−", "‑", " - ", "--", "～")],
        *[("d6", each, [2, 3, 4]) for each in ("2 to 4", "02-04", "**2-4**", "2-4.", "2\u00a0–4")],
        *[("d6", each, [1, 3, 5]) for each in ("1, 3, 5", "1,3,5", "1, 3 or 5", "1, 3, and 5")],
        *[("d12", each, [11, 12]) for each in ("11+", "11 or more", "≥11", ">10", "11-20")],
        *[("2d6", each, [2, 3]) for each in ("3 or less", "3-", "≤ 3", "<4", "up to 3", "-1–3")],
        *[("d%", each, [98, 99, 100]) for each in ("98-00", "98–100", "98%-100%")],
        *[("d6", each, [3]) for each in ("3.", "(3)", "3.0", "３", "\u200e3")],
        ("d100", "00", [100]),
        ("d100", "00-02", [1, 2, 100]),
        ("d10", "0", [10]),
        ("d10", "9-0", [9, 10]),
        ("d66", "15-22", [15, 16, 21, 22]),
        ("d6-3", "−2–−1", [-2, -1]),
    ],
)
def test_a_range_holds_its_numbers(die, typed, numbers):
    (table,) = tables(grid(f"{die} | Result", f"{typed} | a"))
    assert [number for number, words in results(table).items() if words] == numbers


@pytest.mark.parametrize(
    "text",
    [
        grid("d4 | Loot", "1-2 | a", "3 | b", "4 | c"),
        grid("Loot | d4", "a | 1-2", "b | 3", "c | 4"),
        grid("d4 | Loot | d4 | Loot", "1-2 | a | 4 | c", "3 | b | | "),
        grid("d4 | Loot | d4 | Loot", "1-2 | a | 3 | b", "4 | c | — | —"),
        grid("Loot | d4 | Loot | d4", "a | 1-2 | c | 4", "b | 3 | | "),
        grid(" | ", "d4 | Loot", "1-2 | a", "d4 | Loot", "3 | b", " | ", "4 | c"),
        grid("# | Loot (d4)", "1-2 | a", "3 | b", "4 | c"),
        grid("d4 Loot", "a", "a", "b", "c"),
        "## Loot (d4)\n\n" + grid("Roll | Loot", "1-2 | a", "3 | b", "4 | c"),
        "> " + grid("d4 | Loot", "1-2 | a", "3 | b", "4 | c").replace("\n", "\r\n> "),
        "d4\tLoot\r\n1-2\ta\r\n3\tb\r\n4\tc",
        "d4\tLoot\td4\tLoot\n1-2\ta\t4\tc\n3\tb",
        grid("d4 | Loot", "1-2 | a", "3 | b", "4 | c") + "\n^loot-1",
        "| d4 | Loot |\n| 1-2 | a |\n|3|**b**|\n|  4  | c |",
        "d4 | Loot\n1-2 | a\n3 | b\n4 | c",
        "d4 Loot\n1–2 a\n3 b\n4 c",
        "## Loot (d4)\n1-2. a\n3. b\n4. c",
        "Roll a d4:\n- **1-2:** a\n- *3* b\n- 4 - c",
        "1. a\n2. a\n3. b\n4. c",
        "1) a\n\n1) a\n\n1) b\n\n1) c",
        "The trap deals 3d6 damage, and then:\n1. a\n2. a\n3. b\n4. c",
    ],
)
def test_every_layout_gives_the_same_table(text):
    (table,) = tables(text)
    assert results(table) == {1: "a", 2: "a", 3: "b", 4: "c"}
    assert not faults_of(table)


def test_columns_with_dice_of_their_own_are_tables_of_their_own():
    name, job = tables(grid("d2 | Name | d2 | Job", "1 | Al | 1 | cook", "2 | Bo | 2 | spy"))
    assert (name.title, results(name)) == ("Name", {1: "Al", 2: "Bo"})
    assert (job.title, results(job)) == ("Job", {1: "cook", 2: "spy"})
    day, night = tables(grid("Day (d2) | Night (d2) | Met", "1-2 | 1 | deer", "— | 2 | wolf"))
    assert (results(day), results(night)) == ({1: "deer", 2: "deer"}, {1: "deer", 2: "wolf"})


def items(numbers):
    return "\n".join(f"{number}. item {at}" for at, number in enumerate(numbers))


@pytest.mark.parametrize(
    ("text", "formula", "last"),
    [
        (items(range(1, 8)), "d7", 7),
        (items(range(5, 9)), "d4+4", 8),
        ("## Weather (2d6)\n" + items(range(2, 13)), "2d6", 12),
        ("Roll 2d6:\n\n" + items(range(2, 13)), "2d6", 12),
        ("## 2d6\n" + items([1] * 11), "2d6", 12),
        ("## d66\n" + items(range(1, 37)), "d66", 66),
        ("## d10\n" + items(range(10)), "d10", 9),
    ],
)
def test_a_list_has_a_face_for_each_item(text, formula, last):
    (table,) = tables(text)
    assert (table.die.formula, faults_of(table)) == (formula, [])
    assert results(table)[last] == f"item {len(table.rows) - 1}"


@pytest.mark.parametrize("first", [0, 1, 5])
def test_each_of_66_items_comes_up_as_often_as_any_other(first):
    text = items(range(first, first + 66))
    told = [rolled(text, high, low).markdown for high in range(1, 12) for low in range(1, 7)]
    assert sorted(told) == sorted(f"item {at}" for at in range(66))


def test_faults_are_named():
    (table,) = tables(grid("2d6 | Met", "1 | a", "2-5 | b", "5-6 | c", "4-Mar | d", "10-12 | e"))
    gap, overlap, never, unread = faults_of(table)
    assert ("7–9" in gap, "5" in overlap, "1" in never, "4-Mar" in unread) == (True,) * 4


def test_no_other_column_is_taken_for_the_ranges():
    assert not tables("## Goblins (2d6)\n\n" + grid("Name | HP", "Snag | 4", "Grot | 7"))
    assert not tables("It deals 3d6 damage to\n4 goblins and\n7 wolves")
    (spoilt,) = tables(grid("d6 | Met | HP", "1-Mar | a | 4", "4-Jun | b | 5"))
    assert not any(results(spoilt).values())
    assert "4-Jun" in faults_of(spoilt)[-1]


def test_a_gap_gives_nothing_and_an_overlap_gives_both():
    text = grid("d4 | Met", "1-2 | wolf", "2-3 | bear")
    assert (rolled(text, 1).markdown, rolled(text, 1).remarks) == ("wolf", [])
    assert rolled(text, 2).markdown.split() == ["wolf", "bear"]
    assert rolled(text, 2).remarks
    assert rolled(text, 4).markdown == ""
    assert rolled(text, 4).remarks


def test_dice_and_lists_inside_a_result_are_rolled():
    text = "1. 2d4 *goblins* with 1d6 × 1,000 gp\n   1. asleep\n   2. awake\n2. nothing"
    result = rolled(text, 1, 2, 3, 4, 2)
    assert result.markdown == "5 *goblins* with 4000 gp\nawake"
    assert [each.total for each in result.rolls] == [1, 5, 4000, 2]


def test_several_columns_keep_their_headings():
    text = grid("d2 | Name | Job", "1 | Al | cook", " | | and spy", "2 | Bo | ")
    assert rolled(text, 1).markdown == "Name: Al\nJob: cook\nJob: and spy"


@pytest.mark.parametrize("links", [1, 40])
def test_a_table_that_links_to_itself_ends(links):
    (table,) = tables(grid("d2 | Met", "1-2 | " + "[again](/x) " * links))
    linked = Linked(table, lambda address, words: Link(words, linked))
    result = roll_on(linked, lambda formula: formula.roll(lambda sides: 1))
    assert 1 < len(result.rolls) <= limits.TABLE_ROLLS
    assert result.remarks


def formulas(text):
    tokens = with_formulas(PARSER.parseInline(text)[0].children)
    return [each.meta[FORMULA].text for each in tokens if each.type == FORMULA]


def test_formulas_are_found_in_prose_alone():
    found = formulas("A D6, **2d6 + 1**, `dice: 3d8`, 1d4/round and 2d6 x 1,000 gp. Take 1d8!")
    assert found == ["d6", "2d6+1", "3d8", "1d4", "2d6×1000", "1d8"]
    assert not formulas(
        "R2D2, room D7, éd6, #1d6, https://a.example/2d6, www.d20.example, d6@a.example, 2d6.png, "
        "[2d6](https://a.example), `x = 2d6`, 9f-4d6-aa-1b"
    )


WORDS = st.text("ab *_[]()<>#%&!`~\\|.-1 é", max_size=12)
DASHES = st.sampled_from(["-", "–", "—", "−", " - ", " to "])


@given(st.data(), st.sampled_from([4, 10, 20, 100]), DASHES, st.booleans())
def test_a_table_is_read_as_it_was_made_and_every_fault_is_named(data, sides, dash, as_in_a_book):
    face = st.integers(1, sides)
    spans = data.draw(st.lists(st.tuples(face, face).map(sorted), min_size=1, max_size=8))

    def written(number):
        return f"{number % 100:02}" if as_in_a_book else str(number)

    typed = [written(a) if a == b else written(a) + dash + written(b) for a, b in spans]
    (table,) = tables(grid(f"d{sides} | R", *(f"{each} | r{n}" for n, each in enumerate(typed))))
    held = {
        number: [f"r{n}" for n, (a, b) in enumerate(spans) if a <= number <= b]
        for number in range(1, sides + 1)
    }
    assert results(table) == {number: " + ".join(rows) for number, rows in held.items()}
    assert len(faults_of(table)) == len({min(len(rows), 2) for rows in held.values()} - {1})


PIECES = ["1. ", "2) ", "0. ", "999999999. ", "\n", "\n\n", "   ", "> ", "- ", "# ", "|", "|-|-|\n"]
PIECES += ["| d6 | a |\n|-|-|\n", "|d4|d4|\n|-|-|\n", "d66", "2d6", "d%", "00", "1-3", "+", "–"]
PIECES += ["[a](/b)", "[[a]]", "`", "```", "*", "9" * 12, "٣", "²", "a", " x 1,000"]
PIECES += ["d2\n1 a\n2 ", "\t", "**1**"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.integers(0, 99))
def test_any_text_is_read_and_rolled_without_a_crash(text, seed):
    dice = random.Random(seed)
    for table in tables(text):
        faults_of(table)
        linked = Linked(table, lambda address, words: Link(words))
        result = roll_on(linked, lambda formula: formula.roll(lambda n: dice.randint(1, n)))
        assert result.rolls[0].total in table.die.outcomes


@given(WORDS)
def test_a_result_reads_as_its_row_did(words):
    typed = "".join(f"\\{each}" if each in "*_[]()<>#%&!`~\\|.-" else each for each in words)
    result = rolled(f"1. a{typed}a\n2. b", 1)
    assert render_markdown(result.markdown) == render_markdown(f"a{typed}a")

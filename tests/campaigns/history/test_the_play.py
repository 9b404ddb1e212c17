"""Talk in the chronicle."""

import pytest
from markdown_it import MarkdownIt

from campaigns.engine.lines import Line, LineKind, Voice
from tests.support.history import in_order, pad
from tests.support.table import words

PRINT = "history/chronicle/print/"


def talk(who, text, voice=Voice.LEAD, **more):
    return Line(who, "", text, kind=LineKind.TALK, markdown=True, voice=voice, **more)


@pytest.mark.parametrize("brief", ["", "on"])
def test_it_reads_as_a_play_without_the_table_talk(table, brief):
    said = [
        talk("Narrator", "Rain falls.", Voice.NARRATOR),
        talk("Tallow", "A **fine** ring.", Voice.NPC),
        talk("Cass", "closes her hand.", acted=True),
        talk("Ben", "pizza is here", Voice.OUT_OF_CHARACTER),
        Line("Ana", "", "as *before*", kind=LineKind.TALK),
    ]
    pad(table, said)
    markdown, page = (table.ana.chronicle(*at, brief=brief) for at in ((), (PRINT,)))
    play = "> Rain falls.\n\n> **Tallow**\n>\n> A **fine** ring.\n\n> (**Cass** closes her hand.)"
    assert play in markdown
    assert "<strong>fine</strong>" in page
    assert in_order(words(page), "Rain falls.", "Tallow", "Cass", "closes", "Ana: “as *before*.”")
    assert "pizza" not in markdown + page
    for at in ((), (PRINT,)):
        assert "pizza" in table.ana.chronicle(*at, brief=brief, out_of_character="on")


@pytest.mark.parametrize(
    "text",
    [
        "```\nopen",
        "a\r# Heading",
        "</blockquote><script>x</script>",
        "<!-- never closed",
        "\\\\<b>",
        "[door]\n\n[door]: https://example.org/",
    ],
)
def test_a_speech_cannot_break_out_of_its_place(table, text):
    def after(html):
        return html[html.index("Bryn") :].partition("the end")[0]

    def elsewhere():
        return MarkdownIt("commonmark").render(table.ana.chronicle())

    pad(table, [talk("Ash", text), talk("Bryn", "The [door] is the end")])
    for html in (elsewhere(), table.ana.chronicle(PRINT)):
        assert words(after(html)).split() == ["Bryn", "The", "[door]", "is"]
        assert not any(tag in html for tag in ("<script>x", "<!-- never", "\\<b>"))
    assert elsewhere().count("<blockquote>") == elsewhere().count("</blockquote>") == 2
    assert elsewhere().count("example.org") == text.count("example.org")


def test_an_angle_bracket_that_opens_no_tag_is_kept(table):
    pad(table, [talk("Ash", "`a < b` <https://example.org/>")])
    assert "> `a < b` <https://example.org/>\n" in table.ana.chronicle()

from html import unescape

from django.utils.html import strip_tags
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.engine.lines import Line
from campaigns.history import chronicle
from campaigns.models import GameSession
from rules.markdown import render_markdown
from tests.support.history import in_order, pad
from tests.support.table import Table, words

PRINT = "history/chronicle/print/"


def test_each_reader_gets_their_own_chronicle(table):
    table.ana.do("say", text="In the open")
    table.ana.do("say", text="To Ben", to=table.ben.seat)
    table.ana.do("say", text="To Dee", secret="on")
    table.director.do("say", text="To myself", secret="on")

    def reads(person, **query):
        said = ("In the open", "To Ben", "To Dee", "To myself")
        texts = person.chronicle(**query), person.chronicle(PRINT, **query)
        markdown, page = ([each for each in said if each in text] for text in texts)
        assert markdown == page
        return markdown

    assert reads(table.ben) == ["In the open", "To Ben"]
    assert reads(table.ana) == ["In the open", "To Ben", "To Dee"]
    assert reads(table.director) == ["In the open", "To Dee", "To myself"]
    assert reads(table.director, public="on") == ["In the open"]


def test_it_is_told_in_order_whole_or_briefly(table, ash):
    table.director.do("start_scene", title="The Yard", description="Wet cobbles", cast=ash)
    table.ana.do("fate", dice="14")
    table.director.do("damage", members=ash, amount=10)
    table.director.do("close_session", title="Rain")
    heads = "# The Lantern Road", "## Game session 1: Rain", "with Dee and Ana", "### Scene 1"
    whole, brief = (" ".join(table.ana.chronicle(brief=b).split()) for b in ("", "on"))
    assert in_order(whole, *heads, "> Wet cobbles", "Rolled 14, needs 11.", "Ash is Dropped")
    assert in_order(brief, *heads, "Ash is Dropped")
    assert "Fate" not in brief


def test_any_script_is_kept_and_nobodys_text_becomes_markup(db):
    table = Table('Копьё "검술"\n')
    said = [
        "검술",
        "궁술",
        "Копьё",
        "Frère d'armes",
        "<script>x</script> [a](b) <!-- chronicle -->",
    ]
    for text in said:
        table.ana.do("say", text=text)
    table.ana.do("fate")
    recap = "```\n<script>y</script>"
    table.director.do("write_recap", session=GameSession.objects.get(), text=recap, publish="on")
    page, markdown = table.ben.chronicle(PRINT), table.ben.chronicle()
    assert in_order(words(page), *said)
    assert all(text in markdown for text in said[:4])
    assert "<script>" not in page + markdown
    assert "<h3>Between Scenes</h3>" in render_markdown(markdown)
    disposition = table.ben.get("history/chronicle.md")["Content-Disposition"]
    assert disposition.startswith("attachment; filename*=utf-8''%D0%BA")


@given(st.text("ab1 .)-+=#*_`[]()<>!|~&;\\\n:", max_size=12))
@example("&amp;")
@example("1. a")
@example("<http://a.b>")
def test_escaped_text_renders_as_itself(text):
    html = render_markdown(f"- {chronicle.escaped(text)}")
    assert unescape(strip_tags(html)).split() == text.split()
    assert html.count("<") == 4


def test_it_is_read_from_the_log_only_as_it_is_sent(table, django_assert_max_num_queries):
    pad(table, [Line("Ana", f"waits {n}") for n in range(2 * chronicle.EVENTS_AT_ONCE + 1)])
    pieces = table.ana.get("history/chronicle.md").streaming_content
    with django_assert_max_num_queries(1):
        next(pieces)
    assert [piece.count(b"Ana waits") for piece in pieces] == [1000, 1000, 1]

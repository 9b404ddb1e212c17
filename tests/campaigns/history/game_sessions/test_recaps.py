import re
from html import unescape

import pytest

from campaigns.models import GameSession
from tests.support.history import in_order

PLOT = "The innkeeper has sold them out"


@pytest.fixture
def session(table, ash):
    """It has a Drop, a starred line, and one secret of each kind, all starred too."""
    director = table.director
    vane = table.npc("Lord Vane", alias="Hooded stranger")
    lurker = table.npc("Lurker", hidden="on")
    director.do("start_scene", title="The Inn", description="Low beams", cast=[ash, vane, lurker])
    starred = [
        table.ana.do("say", text="I trust *everyone* here"),
        director.do("say", text=PLOT, secret="on"),
        director.do("fate", question="Is the wine poisoned?", secret="on"),
        director.do("damage", members=lurker, amount=1),
        director.do("damage", members=vane, amount=1),
    ]
    for event in starred:
        director.do("star", sequence=event.sequence, starred="on")
    director.do("damage", members=ash, amount=10)
    director.do("close_session")
    return GameSession.objects.get()


def offered(table, session, **query):
    html = table.director.html("do/write_recap/", session=session.pk, **query)
    return unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", html, re.DOTALL)[1])


def test_the_draft_is_the_highlights_that_the_whole_table_saw(table, session):
    assert offered(table, session) == (
        r"**The Inn.** Low beams. Ana: “I trust \*everyone\* here.” "
        "Hooded stranger takes 1 Physical Damage. Ash is Dropped."
        "\n\n### Met\n\n- Hooded stranger"
    )


def test_a_recap_is_the_directors_until_it_is_published(table, session):
    table.director.do("write_recap", session=session, text="An **Épée** was bared")
    assert offered(table, session) == "An **Épée** was bared"
    assert offered(table, session, afresh="on").startswith("**The Inn.**")
    assert "was bared" not in table.ana.receives() + table.ana.reads("history/", q="epee")
    assert in_order(table.ana.reads("home/"), "Previously…", "Ash is Dropped")

    table.director.do("write_recap", session=session, publish="on")
    assert "<strong>Épée</strong>" in table.ana.html("home/")
    assert "Recap · Game session 1 An Épée was bared" in table.ana.reads("history/", q="EPEE")
    assert "> An **Épée** was bared" in table.ana.chronicle()

    table.director.do("write_recap", session=session, text="", publish="on")
    assert "was bared" not in table.ana.receives() + table.ana.reads("history/", q="epee")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("They met lord vane.", "names Lord Vane"),
        ("A *Lurker* watched.", "names Lurker"),
        (f"{PLOT.upper()}!", "were not shown"),
        ("Is the wine poisoned? Who knows.", "were not shown"),
    ],
)
def test_a_secret_reaches_the_table_only_if_the_director_insists(table, session, text, reason):
    recap = {"session": session, "text": text, "publish": "on"}
    assert reason in table.director.refused("write_recap", **recap)
    table.director.do("write_recap", overrule="on", **recap)
    assert GameSession.objects.get().recap == text


def test_a_title_is_checked_too_and_part_of_a_word_is_no_name(table, session):
    assert "Lord Vane" in table.director.refused("edit_session", session=session, title="Lord Vane")
    assert "Lord Vane" in table.director.refused("open_session", title="Lord Vane's return")
    table.director.do("edit_session", session=session, title="Lady Vanessa")


def test_two_directors_do_not_overwrite_each_other(table, session):
    table.director.do("write_recap", session=session, text="Mine")
    stale = {"session": session, "text": "Theirs", "seen": '{"text": ""}'}
    assert "Someone changed this" in table.director.refused("write_recap", **stale)

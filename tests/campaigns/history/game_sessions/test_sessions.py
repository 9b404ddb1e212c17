from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, GameSession
from tests.support.history import in_order
from tests.support.table import snapshot


def sessions():
    rows = GameSession.objects.order_by("number")
    return [(row.number, row.title, row.last_sequence is None) for row in rows]


def fall_silent(hours):
    Campaign.objects.update(played_at=timezone.now() - timedelta(hours=hours))


def test_play_opens_a_game_session_and_nothing_else_does(table, ash):
    table.ana.do("say", text="Anyone there?")
    table.director.do("fate", secret="on")
    table.director.do("award_xp", members=ash, amount=1)
    assert sessions() == []
    roll = table.ana.do("fate")
    table.ana.do("fate")
    assert sessions() == [(1, "", True)]
    assert GameSession.objects.get().first_sequence == roll.sequence
    assert "Anyone there?" in table.ben.reads("history/sessions/0/")


def test_closing_notes_who_came_offers_xp_and_a_recap_and_resets_nothing(table, ash):
    table.director.do("open_session", title="Curtain up")
    assert "already open" in table.director.refused("open_session", 409)
    table.director.do("start_scene", title="The Yard", cast=ash)
    table.director.do("damage", members=ash, amount=3)
    table.director.do("call_roll", members=ash, talent="muscle", challenge="adept")
    table.ana.do("say", text="Ouch")
    table.ben.do("say", text="Not here tonight", to=table.ana.seat)
    before = snapshot()
    table.director.do("close_session")
    assert (snapshot(), sessions()) == (before, [(1, "Curtain up", False)])
    assert in_order(table.director.reads("history/"), "· Dee, Ana More", "Award XP Write the recap")
    assert "Wrapping up" not in table.ana.reads("history/")
    assert "No game session is open" in table.director.refused("close_session", 409)

    table.director.do("award_xp", members=ash, amount=2)
    assert in_order(table.ana.reads("history/"), "After the game session", "Ash gains 2 XP")
    session = GameSession.objects.get()
    table.director.do("edit_session", session=session, title="Act One", came=table.ben.seat)
    assert in_order(table.ana.reads("history/sessions/"), "Game session 1: Act One", "· Ben")


def test_a_long_silence_ends_only_a_game_session_that_opened_itself(table):
    table.ana.do("fate")
    fall_silent(11)
    table.ana.do("fate")
    assert sessions() == [(1, "", True)]
    fall_silent(13)
    table.ben.do("fate")
    assert sessions() == [(1, "", False), (2, "", True)]
    assert list(GameSession.objects.get(number=1).came.all()) == [table.ana.seat]
    table.director.do("close_session")
    table.director.do("open_session", title="By post")
    fall_silent(100)
    table.ana.do("fate")
    assert sessions()[2:] == [(3, "By post", True)]


def test_joining_game_sessions_keeps_their_stories_and_recaps(table):
    for word in ("one", "two", "three"):
        table.ana.do("fate", question=f"Question {word}")
        table.director.do("close_session", title=word)
        session = GameSession.objects.get(title=word)
        table.director.do("write_recap", session=session, text=f"Recap {word}", publish="on")
    second = GameSession.objects.get(number=2)
    table.director.do("join_session", session=second)
    assert sessions() == [(1, "one", False), (2, "three", False)]
    page = table.ben.reads("history/sessions/1/")
    assert in_order(page, "Recap one", "Recap two", "Question one", "Question two")
    assert "no longer there" in table.director.refused("join_session", 409, session=second)
    first = GameSession.objects.get(number=1)
    assert "would be lost" in table.director.refused("join_session", session=first)
    table.ana.do("fate")
    table.director.do("join_session", session=GameSession.objects.get(number=3))
    table.director.do("close_session")
    assert sessions() == [(1, "one", False), (2, "three", False)]


def test_a_stray_first_roll_can_be_put_back_in_the_prologue(table):
    table.ana.do("fate", question="Just testing")
    table.director.do("join_session", session=GameSession.objects.get())
    assert in_order(table.ana.reads("history/"), "Before the first game session", "Just testing")
    table.director.do("open_session")
    assert sessions() == [(1, "", True)]


def test_the_next_date_is_given_by_the_directors_clock(table):
    year = timezone.now().year + 1
    table.director.do("plan_session", when=f"{year}-07-03T19:30", zone="Asia/Calcutta")
    assert table.campaign.next_game_at == datetime(year, 7, 3, 14, tzinfo=UTC)
    for html in (table.ana.html("home/"), table.ana.client.get("/").content.decode()):
        assert f'datetime="{year}-07-03T14:00:00+00:00"' in html
    table.director.do("plan_session", clear="on")
    assert "has no date yet" in table.ana.reads("home/")
    Campaign.objects.update(next_game_at=timezone.now() - timedelta(days=1))
    assert "has no date yet" in table.ana.reads("home/")


@pytest.mark.parametrize(
    ("when", "zone", "reason"),
    [
        ("", "", "Give a date and a time"),
        ("soon", "", "valid date"),
        ("2001-01-01T19:00", "", "next ten years"),
        ("9999-12-31T23:59", "America/New_York", "next ten years"),
        ("2032-03-28T01:30", "Europe/London", "couldn’t be interpreted"),
        ("2032-01-01T19:00", "Mars/Olympus", "not a time zone"),
        ("2032-01-01T19:00", "../Europe", "not a time zone"),
        ("2032-01-01T19:00", "Europe", "not a time zone"),
    ],
)
def test_a_date_that_cannot_be_kept_is_refused(table, when, zone, reason):
    assert reason in table.director.refused("plan_session", when=when, zone=zone)

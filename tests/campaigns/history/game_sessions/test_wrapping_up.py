import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.utils import timezone

from campaigns.models import GameSession
from tests.support.d12_table import D12Table
from tests.support.table import Table

EVENING = datetime(2025, 3, 2, 1, 30, tzinfo=UTC)


@pytest.fixture(params=[Table, D12Table])
def table(request, db):
    table = request.param()
    if not table.campaign.played_at:
        table.lead("Ash", table.ana)
        table.director.do("open_session")
    table.ana.do("say", text="Here")
    return table


@pytest.fixture
def session(table):
    table.director.do("close_session")
    GameSession.objects.update(began_at=EVENING)
    return GameSession.objects.get()


def carried(table, command, **query):
    """What the dialog sends by itself."""
    html = table.director.html(f"do/{command}/", **query)
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', html)
    return {name: unescape(value) for name, value in hidden if name != "dialog"}


def offered(person, path="history/"):
    panel = re.search(r'aria-labelledby="wrapping-up">.*?</section>', person.html(path), re.DOTALL)
    return re.findall(r'hx-get="[^"]*/do/(\w+)/', panel[0]) if panel else []


def publish(table, text):
    session = GameSession.objects.latest("number")
    table.director.do("write_recap", session=session, text=text, publish="on")


def test_the_wrap_up_stays_whole_until_the_next_game_session(table, session):
    awards = ["award_xp"] if table.campaign.ruleset == "d20" else []
    assert offered(table.director) == [*awards, "write_recap", "plan_session", "keep_thread"]
    publish(table, "Rain")
    table.director.do("plan_session", when=f"{timezone.now().year + 1}-07-03T19:30")
    assert offered(table.director) == [*awards, "write_recap", "plan_session", "keep_thread"]
    assert table.campaign.next_game_at.isoformat() in table.director.html("history/")
    assert offered(table.ana) == []
    table.director.do("open_session")
    assert offered(table.director, "history/sessions/1/") == []


def test_the_last_recap_stays_at_home_until_there_is_a_newer_one(table, session):
    publish(table, "The bridge fell")
    for _ in range(2):
        table.director.do("open_session")
        table.director.do("close_session")
        assert "The bridge fell" in table.ana.reads("home/")
        publish(table, "%%A plot%%")
        assert "A plot" not in table.ana.reads("home/")
    publish(table, "The tower burned")
    home = table.ana.reads("home/")
    assert ("The bridge fell" in home, "The tower burned" in home) == (False, True)


def test_unticking_everyone_records_nobody(table):
    table.director.do("close_session", title="", **carried(table, "close_session"))
    assert not GameSession.objects.get().came.exists()


def test_everyone_can_be_unticked_afterwards_too(table, session):
    assert table.ana.seat in session.came.all()
    table.director.do("edit_session", **carried(table, "edit_session", session=session.pk))
    assert not session.came.exists()


@pytest.mark.parametrize(
    ("day", "zone", "days_earlier"),
    [
        ("2025-02-22", "America/New_York", 7),
        ("2025-02-22", "Asia/Tokyo", 8),
        ("2025-03-01", "America/New_York", 0),
        ("", "", 0),
    ],
)
def test_the_date_is_edited_by_the_directors_clock(table, session, day, zone, days_earlier):
    dialog = carried(table, "edit_session", session=session.pk)
    table.director.do("edit_session", **dialog, day=day, zone=zone)
    began = EVENING - timedelta(days=days_earlier)
    assert f'datetime="{began.isoformat()}"' in table.ana.html("history/sessions/")


@pytest.mark.parametrize(
    ("day", "zone", "reason"),
    [
        ("soon", "", "valid date"),
        ("0001-01-01", "Asia/Tokyo", "Give a year"),
        ("2999-01-01", "", "not come yet"),
        ("2025-01-01", "Mars/Olympus", "not a time zone"),
    ],
)
def test_a_date_that_cannot_be_is_refused(table, session, day, zone, reason):
    assert reason in table.director.refused("edit_session", session=session, day=day, zone=zone)
    assert GameSession.objects.get().began_at == EVENING


def test_a_dialog_left_open_does_not_put_an_old_date_back(table, session):
    dialog = carried(table, "edit_session", session=session.pk)
    table.director.do("edit_session", session=session, day="2025-02-01")
    table.director.do("edit_session", **dialog, title="Rain", day="2025-03-02")
    table.director.refused("edit_session", **dialog, day="2025-01-01")
    assert GameSession.objects.get().began_at == EVENING.replace(month=2, day=1)

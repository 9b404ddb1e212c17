from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Boundary
from tests.support.journal import send


def add(person, text, kind="line"):
    return send(person, "lines-and-veils/", text=text, kind=kind)


def test_adding_one_writes_a_single_row_with_no_author_or_time(table):
    with CaptureQueriesContext(connection) as queries:
        response = add(table.ana, "Spiders")
    writes = [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE"))]
    assert [sql.split('"')[1] for sql in writes] == ["campaigns_boundary"]
    assert not response.cookies
    columns = {"id", "archived", "campaign_id", "kind", "text", "heard"}
    assert set(Boundary.objects.values().get()) == columns


def test_the_list_is_alphabetical_live_and_without_repeats(table):
    for text in ("Spiders", "<b>Drowning</b>", "spiders"):
        add(table.ana, text)
    add(table.ben, "Torture", "veil")
    listed = "Never in the story. <b>Drowning</b> New Spiders New Veils"
    assert listed in table.ben.reads("lines-and-veils/")
    assert "Torture" in table.ben.html("stream/", page="boundaries")


def test_the_director_is_told_until_they_answer_and_removing_is_public(table):
    add(table.ana, "Spiders")
    assert "A new line Spiders" in table.director.reads()
    table.director.do("hear_boundary", boundary=Boundary.objects.get())
    assert "Spiders" not in table.director.reads()
    table.director.do("remove_boundary", boundary=Boundary.objects.get())
    assert "removes a line" in table.ana.reads()
    assert "Spiders" not in table.ana.reads("lines-and-veils/")


def test_one_can_be_added_while_play_is_paused_but_not_left_blank(table):
    table.ana.do("pause")
    assert add(table.ana, "Spiders").status_code == 302
    assert add(table.ana, " ").status_code == 422

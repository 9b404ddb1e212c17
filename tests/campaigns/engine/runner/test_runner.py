import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from django.db import connection

from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.runner.run import run
from tests.support.table import Table

HTMX = {"HX-Request": "true"}


def seen(person, path, **query):
    return unescape(re.search(r'name="seen" value="([^"]*)"', person.html(path, **query))[1])


def test_a_key_belongs_to_its_seat_and_only_a_success_spends_it(table):
    assert table.ana.post("fate", key="k", dice="99").status_code == 422
    for person in (table.ana, table.ana, table.ben):
        assert person.post("fate", key="k").status_code == 204
    assert table.campaign.events.count() == 2


def test_a_key_spent_on_one_command_does_not_pass_for_another(table):
    table.ana.do("fate", key="k")
    assert "already used for fate" in table.ana.refused("say", 409, key="k", text="Hello")


def test_a_wish_for_secrecy_is_never_dropped_in_silence(table, ash):
    table.director.do("call_fate", members=ash)
    assert "cannot be done in secret" in table.ana.refused(
        "roll_fate", card=table.card(), secret="1"
    )
    url, before = f"/tables/{table.id}/do/fate/", table.campaign.sequence
    as_json = table.ana.client.post(url, {"secret": True}, content_type="application/json")
    assert (as_json.status_code, table.campaign.sequence) == (415, before)
    assert table.ana.client.generic("POST", url).status_code == 204


def test_a_command_that_changes_nothing_is_in_no_story_and_uses_up_no_undo(table, ash):
    table.director.do("damage", members=ash, amount=3)
    table.ana.do("pause")
    for event in (table.ben.do("pause"), table.director.do("house_rules")):
        assert f'id="event-{event.sequence}"' not in table.director.html()
    table.director.do("undo")
    assert table.sheet(ash).hp.used == 0


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " "}, "Text: This field is required."),
        ({"text": "x" * 10_001}, "at most 10000 characters"),
        ({"text": "a\0b"}, "Null characters"),
        ({"text": "hi", "to": "999"}, "not at this table"),
        ({"text": "hi", "key": "k" * 65}, "at most 64"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, fields, reason):
    assert reason in table.ana.refused("say", **fields)


def test_a_refused_dialog_comes_back_with_its_typing(table):
    response = table.director.post("start_scene", HTMX, dialog="on", title="", description="Rain.")
    assert response.status_code == 422
    assert "Rain.</textarea>" in response.content.decode()


def test_only_a_director_is_offered_to_do_it_anyway(table, ash):
    table.director.do("damage", members=ash, amount=10)
    call = {"members": ash, "talent": "charm", "challenge": "adept"}
    offered = [
        "Do it anyway" in person.post("call_roll", HTMX, **call).content.decode()
        for person in (table.director, table.ana)
    ]
    assert offered == [True, False]


def test_rows_of_another_table_cannot_be_named(table):
    stranger = Table("Elsewhere").npc("Stranger")
    assert "not in the cast" in table.director.refused("damage", members=stranger, amount=1)


def test_edits_to_different_fields_both_survive_and_a_stale_one_keeps_its_typing(table, ash):
    opened = seen(table.director, "do/house_rules/")
    form = {name: value or "" for name, value in json.loads(opened).items()} | {"seen": opened}
    table.director.do("house_rules", **{**form, "starting_xp": 20})
    table.director.do("house_rules", **{**form, "unarmed_damage": 2})
    assert (table.campaign.starting_xp, table.campaign.unarmed_damage) == (20, 2)
    stale = table.director.post("house_rules", HTMX, dialog="on", **{**form, "starting_xp": 33})
    assert stale.status_code == 422
    assert all(words in stale.content.decode() for words in ("changed this to “20”", 'value="33"'))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_commands_get_one_place_each_and_a_shared_key_acts_once():
    table = Table()

    def say(n):
        try:
            return run(
                COMMANDS.at(table.campaign)["say"],
                table.ana.seat,
                {"text": "Hi", "key": str(n // 2)},
            ).sequence
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        places = list(threads.map(say, range(40)))
    assert places[::2] == places[1::2]
    assert sorted(places[::2]) == list(range(1, 21))


def test_a_list_of_blanks_chooses_nobody(table, ash):
    assert "Choose at least one" in table.director.refused("rest", members="")
    assert "Choose at least one" in table.director.refused("damage", members="", amount=1)

"""An undone disclosure leaves nothing for a Player who was not looking."""

import pytest

from campaigns.models import PreparedScene
from tests.support.history import shown
from tests.support.journal import hand_out
from tests.support.table import words


def a_handout(table):
    return table.director.do("reveal_handout", handout=hand_out(table, "Zsecret"))


def a_prepared_scene(table):
    table.director.do("prepare_scene", title="Zsecret", description="Zsecret again")
    return table.director.do("start_prepared_scene", prepared=PreparedScene.objects.get())


def a_true_name(table):
    member = table.npc("Zsecret", alias="A stranger")
    return table.director.do("edit_character", member=member, alias="")


def a_hidden_character(table):
    return table.director.do("edit_character", member=table.npc("Zsecret", hidden="on"), hidden="")


def a_newcomer(table):
    return table.director.do("add_npc", name="Zsecret", introduced="on")


def a_scenes_text(table):
    return table.director.do("start_scene", title="The inn", description="Zsecret")


def a_secret_roll(table):
    member = table.npc("Guard")
    fields = {"talent": "muscle", "challenge": "adept", "reason": "Zsecret", "secret": "on"}
    table.director.do("call_roll", members=member, **fields)
    for card in table.cards():
        table.director.do("roll", card=card)
    return table.director.do("reveal", sequence=table.campaign.sequence)


@pytest.mark.parametrize(
    "disclose",
    [
        a_handout,
        a_prepared_scene,
        a_true_name,
        a_hidden_character,
        a_newcomer,
        a_scenes_text,
        a_secret_roll,
    ],
)
def test_undo_makes_a_secret_of_it_again(table, ash, disclose):
    event = disclose(table)
    search = {"q": "zsecret", "undone": "on"}
    assert shown(table.ana.html("history/", **search)) == [event.sequence]
    table.director.do("undo")
    assert "Zsecret" not in table.ana.receives()
    assert shown(table.ana.html("history/", **search)) == []
    assert table.ana.get(f"history/{event.sequence}/").status_code == 404
    live = table.ana.html("stream/", after=event.sequence)
    assert f'"#event-{event.sequence}" hx-swap="delete"' in live
    assert "undoes the last action" in live
    assert event.sequence in shown(table.director.html("history/", **search))


def test_a_players_undone_roll_leaves_their_screen_and_the_undo_does_not_repeat_it(table, ash):
    event = table.ana.do("fate", member=ash, dice="14", secret="on")
    table.director.do("undo")
    live = table.ana.html("stream/", after=event.sequence)
    assert f'"#event-{event.sequence}" hx-swap="delete"' in live
    assert "Fate" not in words(live.partition("#panel-")[0])
    assert "undoes" not in table.ben.receives()
    assert "Undone" in table.director.reads(f"history/{event.sequence}/")

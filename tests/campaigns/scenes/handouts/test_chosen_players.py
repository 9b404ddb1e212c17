"""A handout that only some Players have."""

import pytest

from campaigns.models import Handout, Seat
from tests.support.campaign_files import exported, imported
from tests.support.journal import hand_out
from tests.support.taking_back import built_on


@pytest.fixture
def letter(table):
    return hand_out(table, "Zletter", text="Zwords")


def signs(person, handout):
    """The ways in which the handout reaches them."""
    found = {
        "screen": "Zwords" in person.html(),
        "journal": "Zwords" in person.html("handouts/"),
        "picture": person.get(f"handouts/{handout.pk}/picture/").status_code == 200,
        "search": "Zletter" in person.reads("history/", q="zlett"),
    }
    return {sign for sign in found if found[sign]}


EVERY_SIGN = {"screen", "journal", "picture", "search"}


def test_it_reaches_those_chosen_then_more_then_all(table, letter):
    director, ana, ben = table.director, table.ana, table.ben
    hand_out(table, "A map", text="Zmap", now="on")
    before = table.campaign.sequence
    director.do("show_handout", handout=letter, players=ana.seat)
    assert signs(ana, letter) == EVERY_SIGN
    assert "Zletter" not in ben.receives() + ana.html("screen/") + director.html("screen/")
    assert (signs(ben, letter), "Zmap" in ben.html()) == (set(), True)
    assert f"id: {before + 1}" not in ben.html("stream/", after=before)
    assert "Only Ana" in director.reads("handouts/")
    director.refused("show_handout", 409, handout=letter, players=ana.seat)
    director.refused("show_handout", handout=letter)

    director.do("show_handout", handout=letter, players=ben.seat)
    assert signs(ben, letter) == EVERY_SIGN
    assert signs(latecomer := table.sit("Cy"), letter) == set()
    director.do("reveal_handout", handout=letter)
    assert signs(latecomer, letter) == EVERY_SIGN


@pytest.mark.parametrize("to_all", [False, True])
def test_it_is_taken_back_from_one_and_the_other_keeps_it(table, letter, to_all):
    director, ana, ben = table.director, table.ana, table.ben
    if to_all:
        shown = director.do("reveal_handout", handout=letter)
    else:
        shown = director.do("show_handout", handout=letter, players=[ana.seat, ben.seat])
    director.do("withhold_handout", handout=letter, players=ben.seat)
    assert (signs(ana, letter), signs(ben, letter)) == (EVERY_SIGN, set())
    assert "Zletter" not in ben.receives() + ben.html("screen/")
    live = ben.html("stream/", after=shown.sequence)
    assert f'"#event-{shown.sequence}" hx-swap="delete"' in live
    director.refused("withhold_handout", handout=letter, players=ben.seat)

    moved = imported(exported(table))
    copy = Handout.objects.get(campaign=moved.id)
    assert (signs(moved.ana, copy), signs(moved.ben, copy)) == (EVERY_SIGN, set())

    director.do("undo")
    assert signs(ben, letter) == EVERY_SIGN
    director.do("hide_handout", handout=letter)
    assert "Zletter" not in ana.receives() + ben.receives()


def test_a_new_title_goes_with_the_showing_that_is_taken_back(table, letter):
    director = table.director
    shown = director.do("show_handout", handout=letter, players=table.ana.seat)
    retitled = director.do("edit_handout", handout=letter, title="Znew")
    received = table.ana.receives()
    assert ("Znew" in received, "Zletter" in received) == (True, False)
    assert built_on(table, shown) == [retitled]
    assert "Znew" not in table.ana.receives()


def test_a_secret_name_is_warned_of_when_shown_and_when_edited(table):
    table.npc("Orsino", alias="A stranger")
    director, seat = table.director, table.ana.seat
    note = hand_out(table, "Note", text="Yours, Orsino")
    assert "Orsino" in director.refused("show_handout", handout=note, players=seat)
    other = hand_out(table, "Other", now="on", players=seat)
    assert "Orsino" in director.refused("edit_handout", handout=other, text="Ask Orsino")


def test_a_director_who_views_as_a_player_sees_what_they_do(table, letter):
    director = table.director
    director.do("show_handout", handout=letter, players=table.ana.seat)
    for player, expected in ((table.ana, EVERY_SIGN), (table.ben, set())):
        director.client.post(f"/tables/{table.id}/view-as/", {"seat": player.seat.pk})
        assert signs(director, letter) == expected


def test_it_can_be_hidden_after_its_only_holder_has_left(table, letter):
    table.director.do("show_handout", handout=letter, players=table.ana.seat)
    Seat.objects.filter(pk=table.ana.seat.pk).update(removed=True)
    table.director.refused("show_handout", handout=letter, players=table.ana.seat)
    table.director.do("hide_handout", handout=letter)
    assert not Handout.objects.get().is_out

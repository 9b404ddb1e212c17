"""From a first `serve` to the first called roll, with no manual.

Two minutes is held as a count of taps and fields, since a test cannot time a person.
"""

import pytest
from playwright.sync_api import expect

from tests.support.hands import copy_invite, found_campaign, join, play_ready_made, set_the_scene


def is_pointed_to(hand, step):
    """The page's one gold control is the next step."""
    expect(hand.page.locator(".btn-primary:visible")).to_have_text([step])


def set_the_first_scene(director):
    is_pointed_to(director, "Set the Scene")
    set_the_scene(director, "The Toll Bridge")


def call_a_roll(director):
    is_pointed_to(director, "Call for a roll")
    director.open("Call for a roll", "Call for a roll", director.dock)
    director.tick("Muscle")
    director.send("Adept")


def call_a_task(gm):
    is_pointed_to(gm, "Call for a Task")
    gm.open("Call for a Task", "Call for a Task")
    gm.send("Deal the card")


def test_a_director_and_a_friend_reach_the_first_roll(fresh_server, open_hand):
    director = open_hand(fresh_server.owner_link)
    with director.within(10, fields=5):
        found_campaign(director, "The Lantern Road")
        is_pointed_to(director, "Show the invite")
        friend = open_hand(copy_invite(director), phone=True)
        with friend.within(4, fields=1):
            join(friend, "Ana")
            play_ready_made(friend, "Linden")
            set_the_first_scene(director)
            call_a_roll(director)
            friend.tap("Roll")
    director.sees("#story", "rolls Muscle at Adept")


@pytest.mark.parametrize(
    ("game", "call", "told"),
    [(None, call_a_roll, "rolls Muscle at Adept"), ("Three Phases", call_a_task, "tries a Task")],
)
def test_a_director_alone_reaches_the_first_roll(fresh_server, open_hand, game, call, told):
    director = open_hand(fresh_server.owner_link)
    with director.within(9, fields=5):
        found_campaign(director, "A rehearsal", game)
        director.sees_no("#panel-dock", "Call for")
        director.tap("Try it alone")
        set_the_first_scene(director)
        call(director)
        director.tap("Roll")
    director.sees("#story", told)

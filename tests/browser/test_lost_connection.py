"""A phone whose command, or whose answer, goes missing."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from rules import limits
from tests.browser.test_table import ask, say, story, tap
from tests.support.sites import Sitter


@pytest.fixture
def phone(open_page, server):
    page = open_page(server.seat_links["Ana"], phone=True)
    tap(page, "Take your seat")
    expect(page.locator("#connection")).to_contain_text("Live")
    page.locator(".tabs").get_by_text("Story").click()
    return page


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_command_sent_offline_keeps_its_typing_and_goes_through_once(phone):
    box, notice = phone.get_by_label("Say or note something"), phone.locator("#notices")
    box.fill("From the tunnel")
    phone.context.set_offline(True)
    box.press("Enter")
    expect(notice).to_contain_text("did not answer")
    expect(box).to_have_value("From the tunnel")
    phone.context.set_offline(False)

    # Neither a second loss nor a refusal for haste says whether the first try arrived.
    phone.route("**/do/say/", lose_the_answer, times=1)
    with phone.expect_event("requestfailed", lambda request: "/do/" in request.url):
        tap(phone, "Try again")
    haste = {"status": 429, "content_type": "text/plain", "body": "Too many requests."}
    phone.route("**/do/say/", lambda route: route.fulfill(**haste), times=1)
    expect(story(phone).get_by_text("From the tunnel")).to_have_count(1)
    tap(phone, "Try again")
    expect(notice).to_contain_text("Too many requests.")
    phone.wait_for_timeout(500)  # Longer than a double tap.
    box.press("Enter")
    expect(notice).to_contain_text("already gone through")
    expect(box).to_have_value("")
    say(phone, "Out the other side")
    expect(story(phone).get_by_text("Out the other side")).to_have_count(1)
    expect(story(phone).get_by_text("From the tunnel")).to_have_count(1)


def test_a_retry_sends_what_was_sent_even_if_the_form_has_changed_or_gone(phone):
    box = phone.get_by_label("Say or note something")
    for text, change in (
        ("Changed", "b => b.value = ''"),
        ("Gone", "b => b.form.remove()"),
    ):
        phone.route("**/do/say/", lambda route: route.abort(), times=1)
        box.fill(f"{text} under my thumb")
        box.press("Enter")
        expect(phone.locator("#notices")).to_contain_text("did not answer")
        box.evaluate(change)
        tap(phone, "Try again")
        expect(story(phone).get_by_text(f"{text} under my thumb")).to_have_count(1)
        expect(phone.locator("#notices")).to_be_empty()


def test_a_dialog_stays_open_until_its_roll_is_known_to_have_happened(open_page, server):
    director = open_page(server.seat_links["Director"])
    tap(director, "Take your seat")
    expect(director.locator("#connection")).to_contain_text("Live")
    dialog = ask(director, "Fate")
    dialog.get_by_label("The question").fill("Does the bridge hold?")
    director.route("**/do/fate/", lose_the_answer, times=1)
    dialog.get_by_label("The question").press("Enter")
    expect(dialog).to_contain_text("did not answer")
    tap(director, "Try again")
    expect(dialog).to_be_hidden()
    expect(director.locator("#notices")).to_contain_text("already gone through")
    expect(story(director).get_by_text("Does the bridge hold?")).to_have_count(1)


def test_one_tab_too_many_says_so_and_goes_live_when_another_closes(open_page, server):
    with Sitter(server.seat_links["Ben"]) as script, ExitStack() as streams:
        for _ in range(limits.STREAMS_PER_SEAT):
            streams.enter_context(script.stream("GET", f"{script.table}stream/"))
        page = open_page(script.link, phone=True)
        tap(page, "Take your seat")
        expect(page.locator("#notices")).to_contain_text("open in 50 other tabs")
    expect(page.locator("#connection")).to_contain_text("Live")
    expect(page.locator("#notices")).to_be_empty()

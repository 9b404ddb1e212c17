"""The quick finder, by keyboard and by touch."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def seated(open_page, link, **options):
    page = open_page(link, **options)
    page.get_by_role("button", name="Take your seat").click()
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


def test_a_director_calls_a_roll_and_opens_a_rule_without_the_mouse(open_page, server):
    page = seated(open_page, server.seat_links["Director"])
    finder, talk = page.locator("#finder"), page.locator("#talk [name=text]")
    talk.press_sequentially("/r")
    expect(talk).to_have_value("/r")
    expect(finder).to_be_hidden()
    talk.clear()
    page.locator("#find").focus()

    # Quicker than the finder's script can load, or its results arrive.
    page.keyboard.type("/call focus\n")
    expect(page.locator("#dialog").get_by_role("radio", name="Focus")).to_be_checked()
    page.keyboard.press("Escape")

    page.keyboard.type("/prowess")
    expect(finder.get_by_role("option").first.locator("b mark")).to_have_text(["Prowess"])
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("axe.run('#finder').then((r) => r.violations.map((v) => v.id))") == []
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/search/\?q=prowess$"))


def test_a_player_on_a_phone_is_told_of_a_cut_connection_and_tries_again(open_page, server):
    page = seated(open_page, server.seat_links["Ana"], phone=True)
    page.route("**/search/quick/*", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Find anyone, anything").tap()
    finder = page.locator("#finder")
    finder.get_by_role("combobox").fill("bryn")
    expect(finder.get_by_role("status")).to_contain_text("did not answer")
    finder.get_by_role("combobox").press("Enter")
    expect(page).to_have_url(re.compile(r"/cast/\d+/$"))
    page.go_back()
    expect(finder).to_be_hidden()

"""Chromium at a table whose database restarts."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table import say, story, tap
from tests.support.server import Server

pytestmark = pytest.mark.hosting


def test_an_open_table_says_what_is_wrong_and_recovers_by_itself(open_page, postgres, tmp_path):
    variables = {"DATABASE_URL": postgres.migrated_database()}
    with Server(tmp_path, "--demo", "--workers", "2", **variables) as server:
        director = open_page(server.seat_links["Director"])
        ana = open_page(server.seat_links["Ana"], phone=True)
        for page in (director, ana):
            tap(page, "Take your seat")
            expect(page.locator("#connection")).to_contain_text("Live")

        postgres.stop()
        box = director.get_by_label("Say or note something")
        box.fill("Hold that thought")
        box.press("Enter")
        expect(director.locator("#notices")).to_contain_text("database is not answering")
        expect(ana.locator("#connection")).to_contain_text("Reconnecting", timeout=60_000)
        another_tab = director.context.new_page()
        another_tab.goto(director.url)
        expect(another_tab.locator("h1")).to_have_text("A short interval")
        another_tab.close()

        postgres.start()
        box.press("Enter")
        expect(box).to_have_value("")
        say(director, "And we are back")
        for page in (director, ana):
            expect(story(page)).to_contain_text("And we are back")
            expect(story(page).get_by_text("Hold that thought")).to_have_count(1)
            expect(page.locator("#connection")).to_contain_text("Live")

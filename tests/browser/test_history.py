"""Wrapping up the demo's fourth game session, and looking back on it from another continent."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.test_table import ask, tap
from tests.support.server import Server


def seated(open_page, server, seat, **options):
    page = open_page(server.seat_links[seat], locale="en-GB", **options)
    tap(page, "Take your seat")
    expect(page.locator("#connection")).to_contain_text("Live")
    return page


def test_a_game_session_is_starred_closed_recapped_and_read(open_page, tmp_path):
    with Server(tmp_path, "--demo") as server:
        director = seated(open_page, server, "Director", timezone_id="Europe/London")
        ana = seated(open_page, server, "Ana", phone=True, timezone_id="Asia/Tokyo")
        table = ana.url
        shot = director.locator(".event", has_text="Bryn attacks Goblin 3")
        ana.locator(f"#{shot.get_attribute('id')}").locator("b").first.tap()
        ana.locator(f"#{shot.get_attribute('id')}").get_by_label("Star this moment").click()
        expect(shot.get_by_label("Star this moment")).to_have_attribute("aria-pressed", "true")

        ask(director, "Wrap up").get_by_label("Title").fill("Under the Bridge")
        tap(director, "Close it")
        expect(director.get_by_role("heading", name="Under the Bridge")).to_be_visible()
        ana.goto(f"{table}home/")
        ask(director, "Set the next date")
        evening = f"{date.today().year + 1}-07-03T19:30"
        director.get_by_label("Date and time").fill(evening)
        with director.expect_navigation():
            tap(director, "Set the date")
        expect(ana.locator("#panel-next_game")).to_contain_text("4 July at 03:30")

        recap = ask(director, "Write the recap").get_by_label("Recap")
        draft = recap.input_value()
        assert ("Bryn attacks Goblin 3" in draft, "troll" in draft.lower()) == (True, False)
        recap.fill(f"{draft} The Toll Troll slept.")
        recap.press("Escape")
        expect(director.locator("#notices")).to_contain_text("not saved yet")
        tap(director, "Publish to the table")
        expect(director.locator("#notices")).to_contain_text("names Toll Troll")
        recap.fill(f"{draft} Something snored.")
        tap(director, "Publish to the table")
        expect(director.locator(".recap")).to_contain_text("Something snored.")
        for offer in ("Award XP", "Set the next date"):
            expect(director.get_by_role("button", name=offer)).to_be_visible()

        ana.reload()
        expect(ana.locator(".recap")).to_contain_text("Something snored.")
        ana.get_by_role("link", name="Read it Scene by Scene").click()
        ana.locator(".highlights").get_by_role("link", name="Bryn attacks Goblin 3").click()
        expect(ana.locator(".pointed-at")).to_be_in_viewport()
        star = ana.locator(".pointed-at").get_by_label("Star this moment")
        star.click()
        expect(star).to_have_attribute("aria-pressed", "false")

        director.goto(f"{table}home/")
        ask(director, "Change the date")
        expect(director.get_by_label("Date and time")).to_have_value(evening)


def test_a_game_sessions_date_and_who_came_are_mended(open_page, tmp_path):
    with Server(tmp_path, "--demo") as server:
        director = seated(open_page, server, "Director", timezone_id="Pacific/Auckland")
        for box in ask(director, "Wrap up").get_by_role("checkbox").all():
            if box.is_checked():
                box.locator("..").click()
        tap(director, "Close it")
        billing = director.locator(".chapter-head .dim")

        def edit():
            director.locator(".chapter-head summary").click()
            return ask(director, "Edit title, date and who came").get_by_label("Date")

        edit().fill("2025-03-01")
        tap(director, "Save")
        expect(billing).to_have_text("1 March 2025")
        expect(edit()).to_have_value("2025-03-01")

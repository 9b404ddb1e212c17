"""Rolling from a text: what only a browser can show."""

from playwright.sync_api import expect

from tests.support.server import Server

TEXT = "It takes 1d4+10 days.\n\n| d4 | Heard |\n|-|-|\n| 1-3 | Wolves |\n| 4 | Plague |"


def test_a_result_is_shown_by_its_button_until_it_is_taken_back(chromium, open_hand, tmp_path):
    with Server(tmp_path, "--demo") as server:
        dee = open_hand(server.seat_links["Director"])
        ana = open_hand(server.seat_links["Ana"], phone=True)
        dee.tap("Take your seat")
        ana.tap("Take your seat")
        page = ana.page
        page.goto(f"{page.url}journal/new/")
        ana.type("Title", "Rumours")
        page.locator("textarea[name=text]").fill(TEXT)
        ana.tap("Save")

        with ana.within(1):
            ana.tap("Roll 1d4+10")
        ana.sees("p + .rolled", "rolls 1d4+10")
        ana.open("Real dice", "Roll with real dice")
        ana.type("Real dice", "4")
        ana.send("Roll")
        ana.sees(".rolls + .rolled", "Plague")
        dee.sees("#story", "Plague")
        dee.tap("Undo")
        expect(page.locator(".rolled")).to_have_count(0)

        page.emulate_media(media="print")
        expect(page.locator(".rolls")).to_be_hidden()

"""The Director's desk: what only a browser can show."""

from playwright.sync_api import expect

from tests.support.server import Server


def sit(open_hand, server, name, **options):
    hand = open_hand(server.seat_links[name], **options)
    hand.tap("Take your seat")
    return hand


def test_the_desk_is_a_tap_away_in_a_fight_and_keeps_its_place(chromium, open_hand, tmp_path):
    with Server(tmp_path, "--demo") as server:
        dee, ana = sit(open_hand, server, "Director"), sit(open_hand, server, "Ana", phone=True)
        page, desk = dee.page, dee.page.locator("#panel-desk")
        assert page.locator("#desk").bounding_box()["height"] < 200
        with dee.within(1):
            dee.flip("This Scene")
            assert page.locator("#desk").bounding_box()["height"] > 300
        dee.open("Clues", "Clues", desk)
        dee.type("Clues", "\n".join(f"- Footprint {number}" for number in range(1, 13)))
        dee.send("Put them on the desk")

        with dee.within(2):
            dee.menu("More for Footprint 12")
            expect(desk.locator(".menu[open] .menu-items")).to_be_in_viewport(ratio=0.99)
            scrolled = desk.evaluate("(desk) => desk.scrollTop")
            dee.tap("Only to Ash", desk)
        ana.sees("#story", "Ash finds a clue", "Footprint 12")
        dee.sees(desk, "found by Ash")
        assert desk.evaluate("(desk) => desk.scrollTop") >= scrolled > 0

        page.get_by_role("tab", name="This Scene").press("ArrowLeft")
        dee.tap("Undo")
        ana.sees_no("#story", "Footprint")
        dee.sees_no("#panel-desk", "found by Ash")
        expect(page.get_by_role("tabpanel", name="Up next")).to_be_visible()

        page.set_viewport_size({"width": 390, "height": 844})
        expect(page.locator("#desk")).to_be_hidden()
        dee.flip("Desk")
        expect(page.locator("#desk")).to_be_in_viewport(ratio=0.99)

"""NPCs, notes and the next Scene on the desk, with the table loaded only once."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.server import Server

pytestmark = pytest.mark.slow


def tap(where, name, role="button"):
    where.get_by_role(role, name=name, exact=True).click()


def assert_accessible(page):
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("axe.run('#desk').then((r) => r.violations.map((v) => v.id))") == []


def test_the_director_never_leaves_the_table(chromium, tmp_path, open_page):
    with Server(tmp_path, "--demo") as server:
        page = open_page(server.seat_links["Director"])
        tap(page, "Take your seat as Director")
        expect(page.locator("#connection")).to_have_attribute("data-state", "live")
        page.wait_for_load_state("load")  # The stream can be live before the page has loaded.
        loads = []
        page.on("load", loads.append)
        start_the_next_scene(page)
        follow_an_npc_to_a_note(page)
        assert loads == []


def start_the_next_scene(page):
    tap(page, "Up next", "tab")
    tap(page, "Prepare a Scene")
    page.get_by_label("Title").fill("The Old Mill")
    tap(page, "Prepare it")
    down = page.get_by_role("button", name="Move The Last Lamp down")
    expect(page.locator(".up-next > li").last).to_contain_text("The Old Mill")
    down.press("Enter")
    expect(page.locator(".up-next > li").first).not_to_contain_text("The Last Lamp")
    expect(down).to_be_focused()
    assert_accessible(page)
    tap(page, "Start The Last Lamp")
    expect(page.get_by_role("tab", name="This Scene")).to_have_attribute("aria-selected", "true")


def follow_an_npc_to_a_note(page):
    opened, dialog = page.locator("#desk-open"), page.locator("#dialog")
    page.locator(".actor", has_text="Madam Tallow").click()
    expect(opened.locator("h2")).to_have_text("Madam Tallow")
    expect(page.locator("#talk [name=text]")).to_be_focused()
    tap(opened, "Write")
    dialog.get_by_label("Want").fill("To own [[The Weir]] one day")
    tap(dialog, "Save")
    tap(opened, "The Weir", "link")
    tap(opened, "Write its page")
    dialog.locator("[name=text]").fill("Cold water")
    tap(dialog, "Save the page")
    expect(opened).to_contain_text("Cold water")

    with page.context.expect_page() as other:
        opened.get_by_role("link", name="Page").click(modifiers=["ControlOrMeta"])
    other.value.get_by_label("More for this page").click()
    tap(other.value, "Move to the bin")
    expect(opened.get_by_role("status")).to_be_visible()
    other.value.close()

    tap(page, "Find on the desk")
    expect(opened.get_by_role("link").first).to_contain_text("Madam Tallow")
    assert_accessible(page)
    page.keyboard.type("wic\n")
    expect(opened.locator("h2")).to_have_text("Wick")
    tap(opened.locator(".written"), "Pedlar", "link")
    expect(opened.locator("h2")).to_have_text("Pedlar")
    assert_accessible(page)
    tap(opened, "Back to what was open before")
    expect(opened.locator("h2")).to_have_text("Wick")

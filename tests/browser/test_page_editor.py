"""A page is written with all that its editor offers, and its links show their cards."""

import re

from playwright.sync_api import expect

from tests.support.sheets import upload

PASTE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def tap(page, name):
    page.get_by_role("button", name=name).click()


def test_a_page_is_linked_pictured_and_previewed_and_a_phone_gets_its_cards(sit):
    director = sit("Director", "journal/new/?title=The+Mill")
    box, preview = director.get_by_label("Text", exact=True), director.locator("[data-preview]")
    box.fill("🎭 Pedlar and Cass, not `Cass`. %%He lies.%%")
    tap(director, "Link all")
    linked = "🎭 [[Pedlar]] and [[Cass]], not `Cass`. %%He lies.%%"
    expect(box).to_have_value(linked)
    box.press("Control+End")
    box.evaluate(PASTE, list(b"no picture"))
    expect(director.locator("[data-says=text]")).to_have_class("rose")
    box.evaluate(PASTE, list(upload().read()))
    expect(box).to_have_value(f"{linked}\n![[image.png]]")

    director.get_by_text("Picture, other names").click()
    director.get_by_label("Inside").press_sequentially("lit tow")
    director.get_by_role("option", name="Wick").click()
    expect(director.get_by_label("Inside")).to_have_value("Wick")

    tap(director, "Preview")
    expect(preview).to_contain_text("He lies")
    tap(director, "As Players")
    expect(preview).not_to_contain_text("He lies")
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 40)
    director.get_by_label("Shared").check()
    tap(director, "Save the page")
    director.wait_for_url(re.compile(r"journal/\d+/$"))
    director.locator(".written").get_by_role("link", name="Cass").hover()
    expect(director.locator("#link-card")).to_contain_text("Cass")
    director.keyboard.press("Escape")
    expect(director.locator("#link-card")).to_be_hidden()

    player = sit("Ana", director.url.removeprefix(director.table), phone=True)
    player.locator(".written").get_by_role("link", name="Pedlar").tap()
    expect(player.locator("#link-card")).to_be_in_viewport(ratio=1)
    player.locator("#link-card").get_by_role("link", name="Open").tap()
    expect(player.get_by_role("heading", level=1)).to_contain_text("Pedlar")


def test_the_draft_of_a_long_page_comes_back(sit):
    player = sit("Ben", "journal/new/?title=Almanac")
    box, text = player.get_by_label("Text", exact=True), "Дождь идёт весь день. " * 22_000 + "End"
    box.evaluate("(box, text) => { box.value = text }", text)
    tap(player, "Save the page")
    player.get_by_role("link", name="Edit", exact=True).click()
    box.press("Control+End")
    box.press("s")
    player.reload()
    expect(player.locator(".draft-notice")).to_be_visible()
    assert box.input_value() == f"{text}s"

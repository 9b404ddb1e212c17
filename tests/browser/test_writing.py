"""The one editor, and what only a browser can show of rendered Markdown."""

from playwright.sync_api import expect

from tests.support.sheets import upload

WIDE = "|" + "Lanternlighter|" * 9 + "\n" + "|-" * 9 + "|\n\n```\n" + "wick " * 60 + "\n```"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def say(page, text):
    page.locator("#talk [name=text]").fill(text)
    tap(page, "Send")


def test_a_director_is_offered_the_name_that_players_know(sit):
    director = sit("Director", "handouts/")
    tap(director, "New handout")
    box = director.get_by_label("Words (optional)")
    height = box.bounding_box()["height"]
    box.fill("\n" * 9)
    assert box.bounding_box()["height"] > height

    box.press_sequentially("@tallow")
    expect(director.locator("#mention-list")).to_be_in_viewport(ratio=1)
    box.press("Escape")
    expect(director.locator("#mention-list")).to_be_hidden()
    box.press("Backspace")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("\n" * 9 + "@tallo")
    box.press("Enter")
    expect(box).to_have_value("\n" * 9 + "[[The innkeeper]]")


def test_a_player_follows_a_link_from_a_line_that_fits_their_phone_and_keeps_their_typing(sit):
    player = sit("Ana", "?tab=story", phone=True)
    say(player, f"- שלום\n- עולם\n\nAsk the [[Pedlar]].\n\n{WIDE}")
    line = player.locator("#story .written").last
    expect(line.locator("li").first).to_have_css("direction", "rtl")
    expect(line.locator("p")).to_have_css("direction", "ltr")
    for wide in line.locator("table, pre").all():
        assert wide.evaluate("box => box.scrollWidth > 390 && box.clientWidth < 390")

    box = player.locator("#talk [name=text]")
    box.press_sequentially("And [[pedl")
    expect(player.get_by_role("option", name="Pedlar", selected=True).last).to_be_visible()
    box.press("Enter")
    line.get_by_role("link", name="Pedlar").tap()
    player.locator("#link-card").get_by_role("link", name="Open").tap()
    expect(player.get_by_role("heading", level=1)).to_contain_text("Pedlar")
    player.go_back()
    expect(box).to_have_value("And [[Pedlar]]")


def test_a_picture_in_a_line_comes_and_goes_with_its_handout(sit):
    director, player = sit("Director", "handouts/"), sit("Ben")
    say(player, "![[Poster]]")
    picture = player.locator("#story img.embed")
    expect(picture).to_have_js_property("naturalWidth", 120)
    tap(director, "New handout")
    director.get_by_label("Title").fill("Poster")
    file = {"name": "poster.png", "mimeType": "image/png", "buffer": upload().read()}
    director.get_by_label("Picture", exact=True).set_input_files(file)
    tap(director, "Reveal it now")
    expect(picture).to_have_js_property("naturalWidth", 40)
    director.get_by_label("More for Poster").click()
    tap(director, "Take back from the Players")
    expect(picture).to_have_js_property("naturalWidth", 120)


def test_a_link_lands_on_its_heading_on_the_desk_and_on_the_page(sit):
    director, player = sit("Director", "journal/new/"), sit("Cy")
    director.get_by_label("Title").fill("Almanac")
    director.get_by_label("Text", exact=True).fill("Rain.\n\n" * 60 + "## High tide")
    director.get_by_label("Shared").check()
    tap(director, "Save the page")
    expect(director.get_by_role("heading", name="High tide")).not_to_be_in_viewport()
    director.goto(director.table)
    say(player, "[[almanac#high tide|When?]]")
    for page in (director, player):
        page.get_by_role("link", name="When?").click()
        expect(page.get_by_role("heading", name="High tide")).to_be_in_viewport()
    assert director.url == director.table

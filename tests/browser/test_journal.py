"""Writing with mentions, a handout on every screen, and viewing as a Player."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.sheets import upload


@pytest.fixture(scope="module")
def demo(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("journal"), "--demo") as server:
        yield server


@pytest.fixture
def sit(demo, open_page):
    def sit(name, path="", **options):
        page = open_page(demo.seat_links[name], **options)
        page.get_by_role("button", name="Take your seat").click()
        page.wait_for_url("**/tables/*/")
        page.goto(page.url + path)
        expect(page.locator("#connection")).to_have_attribute("data-state", "live")
        return page

    return sit


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_handout_arrives_everywhere_while_a_note_with_mentions_is_typed(sit):
    director, screen = sit("Director", "handouts/"), sit("Ben", "screen/")
    player = sit("Ana", "journal/new/", phone=True)
    player.get_by_label("Title").fill("Suspects")
    box = player.get_by_label("Text", exact=True)
    box.press_sequentially("Ask @pedl")
    player.get_by_role("option", name="Pedlar").tap()
    box.press_sequentially(" about [[wic")

    tap(director, "New handout")
    director.get_by_label("Title").fill("A torn poster")
    picture = {"name": "poster.png", "mimeType": "image/png", "buffer": upload().read()}
    director.get_by_label("Picture", exact=True).set_input_files(picture)
    tap(director, "Reveal it now")
    for page in (screen, player):
        expect(page.get_by_alt_text("A torn poster")).to_have_js_property("naturalWidth", 40)

    player.keyboard.press("Enter")
    expect(box).to_have_value("Ask [[Pedlar]] about [[Wick]]")
    player.locator(".showing summary").tap()
    tap(player, "Save the page")
    player.get_by_role("link", name="Pedlar").tap()
    player.locator("#link-card").get_by_role("link", name="Open").tap()
    expect(player.get_by_role("link", name="Suspects")).to_be_visible()
    expect(player.get_by_alt_text("A torn poster")).to_be_hidden()
    tap(director, "Put away")
    expect(screen.get_by_alt_text("A torn poster")).to_have_count(0)


def test_viewing_as_a_player_is_live_read_only_and_deaf_to_whispers(sit):
    director, ben = sit("Director"), sit("Ben")
    director.get_by_label("Menu").click()
    tap(director, "View as a Player")
    tap(director, "Ana")
    expect(director.get_by_text("Viewing as Ana.")).to_be_visible()
    for listener, text in (("Ana", "Zwhisper"), ("Everyone", "Zaloud")):
        option = ben.locator("#panel-listeners option", has_text=listener)
        ben.get_by_label("Say it to").select_option(option.get_attribute("value"))
        ben.get_by_label("Say or note something").fill(text)
        tap(ben, "Send")
        expect(ben.locator("#story")).to_contain_text(text)
    expect(director.locator("#story")).to_contain_text("Zaloud")
    assert "Zwhisper" not in director.content()
    director.get_by_label("Say or note something").fill("Boo")
    tap(director, "Send")
    expect(director.get_by_role("alert")).to_contain_text("nothing can be changed")
    tap(director, "Stop viewing")
    expect(director.get_by_role("link", name="Prep", exact=True)).to_be_visible()


def test_talk_with_a_secret_name_stays_in_the_box_until_it_is_sent_anyway(sit):
    director = sit("Director")
    box, said = director.locator("#talk [name=text]"), director.locator("#story")
    box.fill("Tallow's men are near")
    box.press("Enter")
    expect(director.locator("#notices")).to_contain_text("Madam Tallow")
    expect(box).to_have_value("Tallow's men are near")
    tap(director, "Do it anyway")
    expect(said.get_by_text("Tallow's men are near")).to_have_count(1)
    expect(box).to_have_value("")

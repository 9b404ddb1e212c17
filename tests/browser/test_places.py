"""What only a browser shows of places: the suggestions, the preview and the desk."""

from playwright.sync_api import expect


def test_a_scene_is_started_from_a_place_and_its_page_opens_on_the_desk(sit):
    director, ana = sit("Director", "link/?name=Gallows+Moor"), sit("Ana", "link/?name=Wick")
    director.get_by_role("button", name="Start a Scene here").click()
    box = director.get_by_label("At a place")
    expect(box).to_have_value("Gallows Moor")
    box.fill("wic")
    expect(director.locator("#places-offered option")).to_have_attribute("value", "Wick")
    box.fill("Wick")
    expect(director.locator("backdrop-preview")).to_contain_text("market")
    director.get_by_role("button", name="Start the Scene").click()
    expect(ana.locator("#panel-in_play")).to_contain_text("Last visit")
    director.locator(".set-head").get_by_role("link", name="Wick").click()
    expect(director.locator("#opened h2")).to_have_text("Wick")

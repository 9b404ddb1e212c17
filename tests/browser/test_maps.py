"""A map by mouse, touch and keyboard, live on every screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def marker(page, name):
    return page.locator(".map-marker", has_text=name)


def test_a_shown_map_is_live_and_each_viewer_keeps_their_place(sit):
    director, ana, screen = sit("Director", "maps/"), sit("Ana", phone=True), sit("Ben", "screen/")
    director.get_by_role("link", name="The North Road").click()
    director.get_by_role("button", name="Show at the table").click()
    expect(marker(screen, "Wick")).to_be_visible()
    expect(marker(ana, "Wick")).to_be_visible()
    picture = ana.locator(".leaflet-image-layer")
    whole = picture.bounding_box()
    ana.get_by_role("button", name="Zoom in").tap()
    expect(ana.get_by_role("button", name="Zoom out")).to_be_enabled()
    ana.wait_for_function("() => !document.querySelector('.leaflet-zoom-anim')")
    zoomed = picture.bounding_box()
    assert zoomed["width"] > whole["width"]

    expect(marker(ana, "den")).to_have_count(0)
    marker(director, "den").click()
    director.locator(".pin-card").get_by_role("button", name="Reveal").click()
    expect(marker(ana, "den")).to_have_count(1)
    assert picture.bounding_box()["width"] == zoomed["width"]

    ana.locator(".map-canvas").tap(position={"x": 250, "y": 30})
    for page in (screen, director):
        expect(page.locator(".map-point")).to_have_text("Ana")


def test_a_pin_is_added_by_keyboard_and_dragged_by_mouse(sit):
    director = sit("Director", "maps/", campaign=1)
    director.get_by_role("link", name="Marram Bay").click()
    expect(marker(director, "slipway")).to_be_visible()
    director.get_by_role("button", name="Add a pin").press("Enter")
    director.keyboard.press("Enter")
    director.get_by_label("Label").fill("<b>A wreck</b>")
    director.keyboard.press("Enter")
    listed = director.locator(".map-pins li", has_text="<b>A wreck</b>")
    expect(listed).to_contain_text("middle")
    slipway = marker(director, "slipway")
    slipway.drag_to(director.locator(".map-canvas"), target_position={"x": 150, "y": 100}, steps=5)
    expect(director.locator(".map-pins li", has_text="slipway")).to_contain_text("top left")

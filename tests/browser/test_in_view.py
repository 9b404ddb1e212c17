"""What must be seen without scrolling: the consequences, and the big screen's map."""

from playwright.sync_api import expect


def sit(open_page, server, name, **options):
    page = open_page(server.demos["The Evening Post"][name], **options)
    page.get_by_role("button", name="Take your seat").click()
    page.wait_for_url("**/tables/*/")
    return page


def test_consequences_stay_in_view_and_cover_nothing_that_is_scrolled_to(open_page, server):
    page = sit(open_page, server, "Ben", phone=True)
    page.get_by_role("link", name="Sheet", exact=True).click()
    page.wait_for_url("**/cast/*/")
    page.wait_for_function("() => document.documentElement.style.getPropertyValue('--pinned')")
    skills, pins = page.locator("#skills"), page.get_by_role("region", name="Consequences")
    skills.evaluate("(section) => section.scrollIntoView({ behavior: 'instant' })")
    expect(page.locator(".masthead")).not_to_be_in_viewport()
    expect(pins).to_be_in_viewport(ratio=0.99)
    assert skills.bounding_box()["y"] >= pins.bounding_box()["height"] - 1


def test_the_big_screen_scales_its_map_to_fit(open_page, server):
    page = sit(open_page, server, "Director")
    page.goto(page.url + "screen/")
    page.set_viewport_size({"width": 1000, "height": 360})
    expect(page.get_by_role("group", name="Map")).to_be_in_viewport(ratio=0.99)
    # However much the first Zone holds, the last is not squeezed out.
    page.locator(".zone-name").first.evaluate("(name) => name.append(' and more'.repeat(40))")
    assert page.locator(".zone").last.evaluate("(zone) => zone.offsetWidth") > 80

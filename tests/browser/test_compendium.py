from playwright.sync_api import expect


def test_a_player_looks_up_a_skill_and_a_term_on_a_phone(server, open_page):
    _, player, *_ = server.seat_links.values()
    page = open_page(player, phone=True)
    page.locator("main button").first.click()
    page.wait_for_url("**/tables/**")
    page.get_by_label("Menu").click()
    page.get_by_role("link", name="Compendium").click()
    flavour = page.get_by_text("Steel meets steel")
    expect(flavour).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Search the compendium").fill("PÁRRY")
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Link to Parry").click()
    page.wait_for_url("**/compendium/#skill:*")
    expect(flavour).to_be_in_viewport()

    page.locator("li:has(:target)").get_by_role("link", name="Rank", exact=True).click()
    expect(page.get_by_text("A tier of a Method")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

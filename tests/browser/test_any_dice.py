"""The dice tray and a group roll: what only a browser can show."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def test_the_tray_writes_a_formula_and_rolls_it_as_the_talk_box_would(sit):
    ana, ben = sit("Ana", phone=True), sit("Ben")
    ana.get_by_role("button", name="Story", exact=True).tap()
    ana.get_by_label("Say it to").select_option(index=1)
    ana.get_by_role("button", name="Dice", exact=True).tap()
    tray = ana.locator("#dialog")
    expect(tray.get_by_label("In secret")).to_be_checked()
    tray.get_by_label("In secret").uncheck()
    tray.get_by_label("Formula").fill("might")
    tray.get_by_role("button", name="d6", exact=True).click(click_count=3)
    for key in ["+1", "Keep high", "Keep high", "Explode", "+1", "d8", "−1"]:
        tray.get_by_role("button", name=key, exact=True).tap()
    expect(tray.get_by_label("Formula")).to_have_value("3d6!kh2+d8+1 might")

    tray.get_by_label("Real dice").fill("6 1 2 3")
    tray.get_by_role("button", name="Roll", exact=True).tap()
    expect(ana.locator("#notices")).to_contain_text("5 dice")
    tray.get_by_label("Real dice").fill("6 1 2 3 8")
    tray.get_by_label("Real dice").press("Enter")  # So soon, a second tap would count as a double.
    expect(ben.locator("#announcer")).to_contain_text("Ash rolls")
    expect(ben.locator("#announcer")).to_contain_text("6 (exploded), 1 (dropped)")
    expect(ben.locator("#story .total").last).to_contain_text("18")

    ana.locator("#talk textarea").fill("/roll 100d1000000" + "+d4" * 40)
    ana.get_by_role("button", name="Send").tap()
    expect(ana.locator("#story .many .die")).to_have_count(140)
    assert ana.locator("#story").evaluate("(story) => story.scrollWidth <= story.clientWidth")


def test_all_leads_is_one_tap_and_the_tally_is_in_sight(sit):
    dee, cy = sit("Director"), sit("Cy", phone=True)
    dee.locator("#panel-dock").get_by_role("button", name="Call for a roll").click()
    call = dee.locator("#dialog")
    call.get_by_role("button", name="All Leads").click()
    call.get_by_label("Focus").check()
    call.get_by_role("button", name="Adept needs").click()
    cy.get_by_text("I rolled real dice").tap()
    pool = len(cy.locator(".asks-me [name=dice]").get_attribute("placeholder").split())
    cy.locator(".asks-me [name=dice]").fill("20 " * pool)
    cy.locator(".asks-me .option").tap()
    for page in (dee, cy):
        expect(page.locator(".group-tally")).to_contain_text("1 of 3")
        expect(page.locator(".group-tally")).to_be_in_viewport(ratio=0.99)
        assert Axe().run(page, "#panel-group_rolls").violations_count == 0

"""A new effect's "To" follows the aim of what it is part of. A saved one's stays."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    """Its own, since a first Tactic asks for a Pack only while the Director has none."""
    with Server(tmp_path, "--demo") as running:
        yield running


def test_harm_goes_to_the_target_until_the_author_says_otherwise(server, open_page):
    page = open_page(server.seat_links["Director"])
    page.locator("main button").first.click()
    page.wait_for_url("**/tables/**")
    page.goto(page.url.split("/tables/")[0] + "/admin/rules/tactic/add/")

    def field(label, scope=page):
        return scope.get_by_label(label, exact=True)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def add(do):
        press("Add an effect")
        effect = page.locator(".effect-row").nth(page.locator(".effect-row").count() - 1)
        field("Do", effect).select_option(do)
        return effect

    field("Name").fill("Ambushes")
    press("Save")
    field("Name").fill("Hamstring")
    harm = add("Deal Harm")
    field("Target").select_option("One enemy")
    expect(field("To", harm)).to_have_value("targets")

    bonus = add("Give an Attack bonus")
    field("For", bonus).select_option("For the Battle")
    expect(field("To", bonus)).to_have_value("self")
    field("Change", bonus).fill("-2")
    expect(field("To", bonus)).to_have_value("targets")

    cost = add("Deal Harm")
    expect(field("To", cost)).to_have_value("targets")
    field("To", cost).select_option("Me")
    press("Save and continue editing")
    expect(page.get_by_text("was added")).to_be_visible()
    field("Target").select_option("Every enemy in reach")
    for effect, whom in ((harm, "targets"), (bonus, "targets"), (cost, "self")):
        expect(field("To", effect)).to_have_value(whom)
    expect(field("Preview")).to_contain_text("I take 1 Harm")

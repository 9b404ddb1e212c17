"""Relations and the timeline: what only a browser can show."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_revealed_relation_joins_a_players_web_and_a_date_their_timeline(demo, sit):
    director, player, *_ = next(iter(demo.demos.values()))
    dee, ana = sit(director), sit(player, phone=True)
    table = dee.url.split("?")[0]
    for page in (dee, ana):
        page.goto(f"{table}link/?name=Wick")
    dee.get_by_role("button", name="Add a relation").click()
    dee.locator("#dialog [name=words]").fill("fears")
    dee.get_by_label("Whom or what").fill("The Toll Bridge")
    dee.get_by_role("button", name="Add it").click()
    dee.locator(".relation", has_text="fears").get_by_role("button", name="Reveal").click()

    web = ana.get_by_role("group", name="The web of relations")
    expect(web).to_contain_text("fears")
    web.get_by_role("link", name="The Toll Bridge").locator("circle").tap()
    expect(ana.get_by_role("heading", name="The Toll Bridge", level=1)).to_be_visible()

    ana.get_by_role("link", name="Timeline").tap()
    dee.get_by_role("button", name="Change the date").click()
    dee.locator("#dialog [name=words]").fill("After the flood")
    dee.get_by_role("button", name="Save").click()
    expect(ana.locator(".timeline > li").last).to_contain_text("After the flood")

"""A phone plays on one screen, and whatever waits on a person comes into view."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_story import do
from tests.support.hands import GOLD, SCROLLS_SIDEWAYS

SMALL = {"width": 360, "height": 640}


def lead_ids(director):
    return director.locator(".lead-row").evaluate_all("all => all.map((row) => row.id.slice(7))")


def gold(page):
    return [words.split()[0] for words in page.evaluate(GOLD)]


def call_for_a_roll(director, member):
    do(director, "call_roll", members=member, talent="focus", challenge="adept")


def withdraw(director):
    director.locator("#waiting").get_by_role("button", name="Withdraw").first.click()


@pytest.mark.parametrize("campaign", [0, 1])
def test_the_stage_the_newest_line_actions_and_talk_are_all_in_sight(sit, campaign):
    ana = sit("Ana", phone=True, campaign=campaign)
    for width, height in ((390, 844), (320, 568), (844, 390)):
        ana.set_viewport_size({"width": width, "height": height})
        for part in (".stage", "#story", "#panel-dock", "#talk-text", ".tabs"):
            expect(ana.locator(part)).to_be_in_viewport(ratio=0.99)
        expect(ana.locator("#story .event:visible").last).to_be_in_viewport()
        assert ana.locator(".stage").bounding_box()["height"] > height / 3
    ana.set_viewport_size(SMALL)
    ana.evaluate("document.documentElement.style.fontSize = '200%'")
    for tab in ("Story", "Party", "Play"):
        ana.locator(".tabs").get_by_text(tab).tap()
        assert ana.evaluate(SCROLLS_SIDEWAYS, SMALL["width"]) == []


def test_a_phones_tabs_lead_to_the_world_and_back(sit):
    ana = sit("Ana", phone=True)
    ana.locator(".tabs").get_by_text("World").tap()
    expect(ana.locator(".tabs [aria-current]")).to_have_text("World")
    expect(ana.locator(".tabs")).to_be_in_viewport(ratio=0.99)
    ana.locator(".tabs").get_by_text("Play").tap()
    expect(ana.locator(".stage")).to_be_in_viewport()


@pytest.mark.parametrize("campaign", [0, 1])
def test_a_directors_phone_shows_the_whole_of_a_small_fight(sit, campaign):
    dee = sit("Director", phone=True, campaign=campaign)
    dee.set_viewport_size({"width": 390, "height": 844})
    figures = dee.locator(".stage .actor:visible")
    assert figures.count() >= 6
    for figure in figures.all():
        expect(figure).to_be_in_viewport(ratio=0.95)


def test_a_card_finds_its_player_on_any_tab_and_under_a_dialog(sit):
    dee, ana = sit("Director"), sit("Ana", phone=True)
    ash, roll = lead_ids(dee)[0], ana.locator(".asks-me .option")
    assert (gold(dee), gold(ana)) == (["Call"], ["Attack"])

    ana.get_by_role("button", name="Story", exact=True).tap()
    ana.locator("#talk-text").fill("Half a thought")
    ana.set_viewport_size({"width": 390, "height": 420})
    call_for_a_roll(dee, ash)
    expect(roll).to_be_in_viewport(ratio=0.99)
    expect(ana.locator("#talk-text")).to_be_focused()
    expect(ana.locator("#talk-text")).to_be_in_viewport(ratio=0.99)
    stage, waiting = (dee.locator(each).bounding_box() for each in (".stage", "#waiting"))
    assert waiting["x"] + waiting["width"] < stage["x"]
    withdraw(dee)

    ana.set_viewport_size(SMALL)
    ana.get_by_role("button", name="Play").tap()
    ana.get_by_role("button", name="Use a Skill").tap()
    expect(ana.locator("#dialog")).to_be_visible()
    call_for_a_roll(dee, ash)
    ana.get_by_role("button", name=re.compile("^Your card")).tap()
    expect(ana.locator("#dialog")).to_be_hidden()
    expect(roll).to_be_in_viewport(ratio=0.99)
    assert gold(ana) == ["Roll"]
    withdraw(dee)


def test_a_trade_leaves_a_sheet_readable_and_stays_folded(sit):
    dee, ana = sit("Director"), sit("Ana", phone=True)
    ash, bryn, _ = lead_ids(dee)
    ana.set_viewport_size(SMALL)
    ana.goto(f"{ana.table}cast/{ash}/")
    ana.evaluate("scrollTo({ top: 900, behavior: 'instant' })")
    do(dee, "award_scales", members=bryn, scales=1)
    do(sit("Ben"), "offer_trade", member=bryn, other=ash, gives_scales=1)
    asked, agree = ana.locator("#asked"), ana.get_by_role("button", name="Agree")
    expect(agree).to_be_in_viewport(ratio=0.99)
    assert asked.bounding_box()["height"] < SMALL["height"] * 0.4
    assert ana.evaluate("scrollY") == 900

    ana.get_by_label("This card").tap()
    expect(agree).to_be_hidden()
    assert asked.bounding_box()["height"] < 50
    call_for_a_roll(dee, ash)
    expect(ana.locator(".asks-me .option")).to_be_in_viewport(ratio=0.99)
    expect(agree).to_be_hidden()
    ana.get_by_role("link", name="Play", exact=True).tap()
    expect(ana.locator("#table .asks-me")).to_have_count(2)
    expect(agree).to_be_hidden()
    ana.get_by_label("This card").first.tap()
    agree.tap()
    expect(ana.locator(".asks-me")).to_have_count(1)


def test_a_tap_on_the_name_of_someone_met_opens_their_sheet(sit):
    ana = sit("Ana", phone=True, campaign=1)
    ana.locator(".tabs").get_by_text("World").tap()
    ana.get_by_role("link", name="People").first.tap()
    ana.get_by_role("link", name="Strand Hound 1").tap()
    expect(ana.locator("h1")).to_have_text("Strand Hound 1")

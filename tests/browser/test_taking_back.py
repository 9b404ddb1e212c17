"""A mistake is taken back from under later play, and put back, on live screens."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

EVENING = """
from campaigns.demo.troupe import Troupe
from campaigns.tables.seats.links import issue_link
from rules.rulesets import RulesetKey
troupe = Troupe("Road", RulesetKey.D20)
ana = troupe.seat("Ana")
troupe.direct("add_lead", name="Ash", seat=ana)
ash = troupe.member("Ash")
troupe.direct("start_scene", title="The Bridge", cast=[ash])
troupe.direct("damage", members=ash, amount=3, reason="a falling piano")
troupe.direct("damage", members=ash, amount=2, reason="a splinter")
troupe.direct("call_roll", members=ash, talent="charm", challenge="adept")
troupe.do(ana, "roll", card=troupe.card("talent"), dice="17")
print(issue_link(troupe.director), issue_link(ana))
"""


@pytest.fixture
def links(chromium, tmp_path):
    with Server(tmp_path) as server:
        shell = [sys.executable, "-m", "proscenium", "shell", "--no-imports", "-c", EVENING]
        tokens = subprocess.check_output(shell, env=server.environment, text=True).split()
        yield [f"{server.url}/seat/{token}/" for token in tokens]


def line(page, words):
    return page.locator("#story .event:not(:has(.aside))", has_text=words)


def take_back(page, words):
    """A line's tools come out when it is tapped."""
    line(page, words).locator("b").first.click()
    return line(page, words).get_by_role("button", name="Take this back")


def order(page):
    return page.locator("#story .event").evaluate_all("all => all.map((each) => each.id)")


@pytest.mark.parametrize("phone", [False, True])
def test_one_line_goes_and_comes_back_in_its_place(open_page, links, phone):
    director, ana = open_page(links[0], phone=phone), open_page(links[1], phone=True)
    for page in (director, ana):
        page.get_by_role("button", name="Take your seat").click()
        expect(page.locator("#connection")).to_contain_text("Live")
    for page in (director, ana) if phone else (ana,):
        page.get_by_role("button", name="Story", exact=True).click()
    story = order(ana)

    take_back(director, "piano").dblclick()
    expect(line(ana, "piano")).to_have_count(0)
    expect(ana.locator("#panel-heading")).to_contain_text("8/10")
    expect(line(ana, "rolls Charm")).to_be_visible()

    director.get_by_role("button", name="Redo Ash takes 3").click()
    expect(ana.locator("#panel-heading")).to_contain_text("5/10")
    expect(line(ana, "takes back")).to_have_count(0)
    assert order(ana)[:-1] == story

    take_back(director, "calls for").click()
    expect(director.locator("#dialog[open] li")).to_contain_text(["Ash rolls Charm"])
    director.get_by_role("button", name="Cancel").click()
    expect(line(ana, "rolls Charm")).to_be_visible()
    take_back(director, "calls for").click()
    director.get_by_role("button", name="Take back all 2").click()
    expect(director.locator("#dialog")).to_be_hidden()
    expect(line(ana, "Charm")).to_have_count(0)

"""What the seat pages leave to their script."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

FOUND = """
from campaigns.tables.seats.links import issue_link
from campaigns.tables.seats.seating import found_campaign, new_guest
print(issue_link(found_campaign(user=new_guest(), name="Road", seat_name="Dee", ruleset="d20")))
"""


@pytest.fixture
def director(open_page, tmp_path):
    with Server(tmp_path) as server:
        shell = [sys.executable, "-m", "proscenium", "shell", "--no-imports", "-c", FOUND]
        token = subprocess.check_output(shell, env=server.environment, text=True).strip()
        page = open_page(f"{server.url}/seat/{token}/")
        page.get_by_role("button", name="Take your seat").click()
        yield page


def test_a_link_is_copied_over_plain_http_and_renewed_under_an_open_stream(director):
    director.add_init_script("delete Navigator.prototype.clipboard")
    director.get_by_text("Show the invite").click()
    director.wait_for_load_state()
    invite = director.get_by_role("textbox", name="Invite link").input_value()
    director.get_by_role("button", name="Copy link").click()
    expect(director.get_by_role("button", name="Copied")).to_be_visible()

    director.goto(director.url.replace("/seats/", "/my-seat/"))
    name = director.get_by_label("Your name at this table")
    name.clear()
    name.press("ControlOrMeta+V")
    expect(name).to_have_value(invite[:60])

    expect(director.locator("#connection")).to_contain_text("Live")
    director.get_by_role("button", name="Get a new link").click()
    expect(director.get_by_role("img", name="QR code: Personal link")).to_be_visible()


def test_a_player_comes_back_by_the_invite_and_is_confirmed(open_page, chromium, tmp_path):
    """The Director and the Player who confirms are one browser, hopping between demo seats."""
    with Server(tmp_path, "--demo") as server:
        director, returning, witness = list(server.seat_links)[:3]
        table = open_page(re.search(r"http\S+/demo/\S+", server.output)[0])
        table.get_by_role("button", name=returning).first.click()
        table.get_by_label("Say it to").select_option(label=f"Whisper to {witness}")
        table.get_by_label("Say or note something").fill("The key is under the mat")
        table.get_by_role("button", name="Send").click()
        expect(table.locator("#story")).to_contain_text("under the mat")
        hop(table, director)
        invite = table.request.get(f"{table.url}seats/").text()

        phone = open_page(re.search(r"http\S+/join/[\w-]+/", invite)[0], phone=True)
        phone.get_by_role("link", name="That's me").tap()
        phone.get_by_role("button", name=f"I am {returning}").tap()
        expect(table.locator("#panel-knocks")).to_contain_text(number_on(phone))
        table.get_by_role("button", name=f"Let {returning} in").click()
        expect(phone.locator("#story")).to_be_attached()
        expect(phone.locator("#story")).not_to_contain_text("under the mat")

        hop(table, witness)
        phone.get_by_role("link", name="Unseal them").tap()
        phone.get_by_role("button", name="Ask a Player").tap()
        table.get_by_role("link", name="Confirm").click()
        table.get_by_label("The number on their screen").fill(number_on(phone))
        table.get_by_role("button", name=f"Yes, it is {returning}").click()
        expect(phone.locator("#story")).to_contain_text("under the mat")

        with phone.expect_response(re.compile("/link/saved/")):
            phone.get_by_role("button", name="Hide the link").tap()
        expect(phone.locator(".fresh-link")).to_have_count(0)
    assert server.errors == ""


def hop(page, name):
    page.get_by_label("Menu").click()
    with page.expect_navigation():
        page.get_by_role("button", name=f"Switch to {name}").click()


def number_on(page):
    return page.locator(".knock-code").inner_text()

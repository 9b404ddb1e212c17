"""What the seat pages leave to their script."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

FOUND = """
from campaigns.seats.links import issue_link
from campaigns.seats.seating import found_campaign, new_guest
print(issue_link(found_campaign(user=new_guest(), name="Road", seat_name="Dee")))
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

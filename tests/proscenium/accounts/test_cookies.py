"""Cookies ignore ports, so two installs on one host are sent each other's."""

import pytest
from django.conf import settings
from django.urls import reverse

from tests.support.seats import Browser
from tests.support.sites import Site, Sitter


@pytest.mark.parametrize("name", ["sessionid", "sessionid-play", "sessionid-0123456789"])
def test_a_session_is_known_under_its_earlier_name_and_given_the_new_one(table, name):
    key, browser = table.ana.client.session.session_key, Browser()
    browser.cookies.load({name: key, "sessionid-another": "x" * 32})
    said = browser.post(f"/tables/{table.id}/do/say/", {"text": "Hello"})
    assert (said.status_code, list(said.cookies)) == (204, [])
    assert browser.sits_as(table) == "Ana"
    assert browser.cookies[settings.SESSION_COOKIE_NAME].value == key
    browser.post(reverse("logout"))
    assert browser.sits_as(table) is None
    assert browser.cookies["sessionid-another"].value


def test_another_installs_session_is_left_alone(db):
    browser = Browser()
    browser.cookies.load({"sessionid": "x" * 32})
    assert "sessionid" not in browser.get(reverse("home")).cookies


@pytest.mark.hosting
def test_a_browser_sits_at_two_installs_and_its_open_page_still_works(tmp_path):
    with (
        Site(tmp_path / "one").server("--demo") as one,
        Site(tmp_path / "two").server("--demo") as two,
        Sitter(one.seat_links["Director"]) as browser,
    ):
        on_the_open_page = {"X-CSRFToken": browser.cookies["csrftoken"]}
        second = str(browser.submit(two.seat_links["Director"]).url)
        for table in (browser.table, second):
            said = browser.post(f"{table}do/say/", data={"text": "Hi"}, headers=on_the_open_page)
            assert said.status_code == 204
        browser.submit(f"{two.url}/accounts/sign-out/")
        assert [browser.get(each).status_code for each in (browser.table, second)] == [200, 404]

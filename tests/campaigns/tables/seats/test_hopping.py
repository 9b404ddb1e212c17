import pytest
from django.urls import reverse

from campaigns import demo
from campaigns.demo.troupe import Troupe
from campaigns.tables.seats.hopping import every_seat_token
from tests.support.seats import Browser, link_to, press, sitting_in


@pytest.fixture
def printed(table, monkeypatch):
    """{name: (seat, link)}, with the table marked as a demo."""
    troupe = Troupe.__new__(Troupe)
    troupe.table_id = table.id
    monkeypatch.setattr(demo, "_DEMOS", {"short": lambda: troupe})
    return {seat.name: (seat, f"/seat/{token}/") for seat, token in demo.ensure_demos()}


def hop(browser, table, seat):
    press(browser, "hop", table, seat=seat.pk)
    return browser.sits_as(table)


def test_the_link_to_every_seat_hops_between_the_printed_ones_alone(table, printed):
    real = Browser().join(table, "Cass")
    browser, link = Browser(), reverse("every_demo_seat", args=[every_seat_token()])
    assert browser.post("/demo/guessed/", {"seat": table.ana.seat.pk}).status_code == 404
    browser.post(link, {"seat": real.pk})
    assert browser.sits_as(table) is None
    browser.post(link, {"seat": table.ana.seat.pk})
    assert [hop(browser, table, seat) for seat, _ in printed.values()] == ["Dee", "Ana", "Ben"]
    press(table.ana.client, "renew_link", table)
    assert [hop(browser, table, seat) for seat in (real, table.ana.seat)] == ["Ben", "Ben"]


def test_a_browser_hops_only_to_seats_whose_links_it_has_opened(table, printed):
    browser = Browser()
    cass = browser.join(table, "Cass")
    assert {hop(browser, table, seat) for seat, _ in printed.values()} == {"Cass"}
    browser.post(printed["Dee"][1])
    assert [hop(browser, table, seat) for seat in (table.ana.seat, cass)] == ["Dee", "Cass"]
    assert f'value="{table.director.seat.pk}">' in browser.get(f"/tables/{table.id}/").text


def test_there_is_no_hopping_outside_a_demo(table):
    browser = sitting_in(table.director.seat)
    browser.post(link_to(table.ana.seat))
    assert hop(browser, table, table.director.seat) == "Ana"

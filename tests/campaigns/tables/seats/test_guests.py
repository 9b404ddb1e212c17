from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user_model
from django.urls import reverse

from campaigns.tables.seats.guests import guests
from campaigns.tables.seats.seating import found_campaign, new_guest
from rules.models import Pack
from tests.support.seats import Browser, browser_of, link_to, press
from tests.support.table import Table, words

PASSWORD = "a curtain of velvet"


def add_password(browser, table, username="cass", again=PASSWORD):
    form = {"username": username, "password1": PASSWORD, "password2": again}
    return press(browser, "add_password", table, **form)


def signed_in(username="cass"):
    browser = Browser()
    browser.post(reverse("login"), {"username": username, "password": PASSWORD})
    return browser


def test_every_guest_seat_in_the_browser_moves_to_the_account(table):
    other, browser = Table("Elsewhere"), Browser()
    browser.join(table, "Cass")
    browser.join(other, "Cassandra")
    assert "You can now sign in anywhere as cass." in add_password(browser, table).text
    for each in (browser, signed_in()):
        assert (each.sits_as(table), each.sits_as(other)) == ("Cass", "Cassandra")
        assert (each.user.username, each.user.is_staff) == ("cass", False)
    assert not guests().exists()


def test_an_earlier_link_still_grants_just_the_seat(table):
    other, owner, before, after = Table("Elsewhere"), Browser(), Browser(), Browser()
    link = owner.join(table, "Cass").link
    owner.join(other, "Cassandra")
    before.post(link)
    add_password(owner, table)
    after.post(link)
    for browser in (before, after):
        assert (browser.sits_as(table), browser.sits_as(other)) == ("Cass", None)
        assert browser.user.is_anonymous
    add_password(after, table, username="thief")
    assert table.campaign.seats.get(name="Cass").user.username == "cass"
    assert not get_user_model().objects.filter(username="thief").exists()


def test_only_guests_seats_with_a_working_link_come_along(table):
    reissued, borrowed, browser = Table("Reissued"), Table("Borrowed"), Browser()
    lost = browser.join(reissued, "Cass")
    link_to(lost)
    browser.post(link_to(borrowed.ana.seat))
    browser.join(table, "Cass")
    assert add_password(browser, reissued).status_code == 404
    add_password(browser, table)
    assert [seat.campaign_id for seat in signed_in().user.seats.all()] == [table.id]


@pytest.mark.parametrize(
    ("form", "reason"),
    [({"username": "TAKEN"}, "That name is taken"), ({"again": "a slip"}, "didn’t match")],
)
def test_a_bad_form_names_the_cause(table, form, reason):
    get_user_model().objects.create_user("taken", password=PASSWORD)
    browser = Browser()
    seat = browser.join(table, "Cass")
    page = add_password(browser, table, **form)
    assert (page.status_code, reason in words(page.text)) == (422, True)
    assert f'value="{PASSWORD}"' in page.text
    assert browser.user == seat.user


def test_a_signed_in_account_is_not_swapped_for_a_new_one(table):
    browser = browser_of(table.director)
    browser.post(Browser().join(table, "Cass").link)
    add_password(browser, table)
    assert browser.user == table.director.user


def test_a_directing_guest_keeps_directing_and_keeps_their_packs(db):
    guest, browser = new_guest(directs=True), Browser()
    seat = found_campaign(user=guest, name="Road", seat_name="Dee", ruleset="d20")
    unheld = found_campaign(user=guest, name="Not in this browser", seat_name="Dee", ruleset="d20")
    Pack.objects.create(name="Homebrew", owner=guest)
    browser.post(link_to(seat))
    add_password(browser, SimpleNamespace(id=seat.campaign_id))
    account = signed_in().user
    assert (account.is_staff, account.packs.get().name) == (True, "Homebrew")
    assert list(guest.seats.all()) == [unheld]

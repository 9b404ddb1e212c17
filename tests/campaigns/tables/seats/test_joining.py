from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import get_user_model
from django.db import connection
from django.urls import set_script_prefix

from campaigns.tables.seats.seating import new_guest, take_seat
from campaigns.tables.seats.sharing import shared_url
from rules import limits
from tests.support.seats import Browser, browser_of, invite_of, last_line, press, shown_link
from tests.support.table import Table, words


def head_count(table):
    return table.campaign.seats.count(), get_user_model().objects.count()


def test_a_name_is_enough_to_land_at_the_table_with_a_link(table):
    browser = Browser()
    assert "Proscenium, run by Dee" in browser.get(invite_of(table)).text
    page = browser.post(invite_of(table), {"name": "  Frère   검술 "}, follow=True)
    assert page.redirect_chain == [(f"/tables/{table.id}/", 302)]
    assert last_line(table) == "Frère 검술 takes a seat"
    assert shown_link(page)
    assert not browser.user.has_usable_password()
    assert not browser.user.is_staff


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ÁNA", "already has a seat here"),
        ("", "Type a name."),
        ("\u200b\u200b", "Type a name."),
        ("A\x00", "control characters"),
        ("\u202eanA", "control characters"),
        ("x" * 61, "at most 60 characters"),
    ],
)
def test_a_bad_name_is_refused_and_kept_and_leaves_no_guest(table, name, reason):
    before = head_count(table)
    page = Browser().post(invite_of(table), {"name": name})
    assert page.status_code == 422
    assert reason in words(page.text)
    assert page.context["form"]["name"].value() == name
    assert head_count(table) == before


def test_a_name_stays_text(table):
    seat = Browser().join(table, '"><script>x</script>')
    pages = [
        press(table.director.client, "reissue_link", table, seat.pk),
        Browser().post(invite_of(table), {"name": seat.name}),
    ]
    for page in pages:
        assert "&lt;script&gt;x" in page.text
        assert "<script>x" not in page.text


def test_someone_seated_goes_straight_to_the_table(table):
    guest = Browser()
    guest.join(table, "Cass")
    before = head_count(table)
    for browser in (guest, table.ana.client):
        assert browser.get(invite_of(table)).url == f"/tables/{table.id}/"
        assert browser.post(invite_of(table), {"name": "Twin"}).url == f"/tables/{table.id}/"
    assert head_count(table) == before


def join_form(table, name):
    return {"name": name, "key": Browser().get(invite_of(table)).context["form"]["key"].value()}


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_seat_whichever_answer_arrives(table):
    form, invite, taps = join_form(table, "Cass"), invite_of(table), [Browser(), Browser()]

    def tap(browser):
        try:
            return shown_link(browser.post(invite, form, follow=True))
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(tap, taps)
    assert first == second
    assert [browser.sits_as(table) for browser in taps] == ["Cass", "Cass"]
    assert head_count(table) == (4, 4)


def test_a_join_sent_again_cannot_get_round_a_reissued_link(table):
    form = join_form(table, "Cass")
    Browser().post(invite_of(table), form)
    press(table.director.client, "reissue_link", table, table.campaign.seats.get(name="Cass").pk)
    assert Browser().post(invite_of(table), form).status_code == 422


def test_a_guessable_key_opens_nothing(table):
    form = {"name": "Cass", "key": "1"}
    assert [Browser().post(invite_of(table), form).status_code for _ in range(2)] == [302, 422]


def test_an_account_joins_as_itself(table):
    other, browser = Table("Elsewhere"), browser_of(table.sit("Cass"))
    assert 'value="Cass"' in browser.get(invite_of(other)).text
    assert browser.join(other, "Cass").user == table.campaign.seats.get(name="Cass").user


def test_an_archived_campaign_takes_no_one(table):
    press(table.director.client, "archive_campaign", table)
    page = Browser().post(invite_of(table), {"name": "Cass"})
    assert (page.status_code, head_count(table)) == (409, (3, 3))
    assert "archived" in page.text


def test_a_full_table_says_so_until_a_seat_is_freed(table):
    for number in range(limits.SEATS - 3):
        take_seat(campaign=table.campaign, user=new_guest(), name=f"Extra {number}")
    assert f"it has {limits.SEATS} seats" in Browser().post(invite_of(table), {"name": "Cass"}).text
    press(table.director.client, "remove_seat", table, table.ana.seat.pk)
    assert Browser().join(table, "Ana").link


def test_replacing_the_invite_stops_the_old_one_and_unseats_nobody(table):
    old, guest = invite_of(table), Browser()
    guest.join(table, "Cass")
    assert invite_of(table) == old
    page = press(table.director.client, "rotate_invite", table)
    assert invite_of(table) in page.text
    assert Browser().post(old, {"name": "Late"}).status_code == 404
    assert guest.sits_as(table) == "Cass"


@pytest.mark.parametrize(
    ("host", "warned"),
    [("localhost:8000", True), ("127.0.0.1", True), ("[::1]:80", True), ("table.test", False)],
)
def test_an_invite_that_phones_cannot_reach_says_so(table, settings, host, warned):
    settings.ALLOWED_HOSTS = ["*"]
    page = table.director.client.get(f"/tables/{table.id}/seats/", headers={"host": host})
    assert f'"http://{host}{invite_of(table)}"' in page.text
    assert ("serve --lan" in page.text) == warned


def test_links_use_the_public_address_with_its_sub_path_once(rf, settings):
    settings.PUBLIC_URL = "https://example.test/table/"
    set_script_prefix("/table/")
    try:
        assert shared_url(rf.get("/"), "join", "abc") == "https://example.test/table/join/abc/"
    finally:
        set_script_prefix("/")

from types import SimpleNamespace

from django.urls import reverse

from campaigns.models import Seat
from campaigns.tables.seats.changes import set_role
from campaigns.tables.seats.seating import found_campaign, new_guest, take_seat
from tests.support.seats import Browser, browser_of, link_to, press, shown_link
from tests.support.table import Table


def test_a_preview_of_a_link_gains_nothing_and_spends_nothing(table):
    link = Browser().join(table, "Cass").link
    preview, phone, laptop = Browser(), Browser(), Browser()
    assert "Take your seat as Cass" in preview.get(link).text
    phone.post(link)
    laptop.post(link)
    assert [each.sits_as(table) for each in (preview, phone, laptop)] == [None, "Cass", "Cass"]


def test_a_bookmarked_link_goes_straight_to_the_table(table):
    phone = Browser()
    assert phone.get(phone.join(table, "Cass").link).url == f"/tables/{table.id}/"


def test_redeeming_needs_the_pages_own_form(table):
    assert Browser(enforce_csrf_checks=True).post(link_to(table.ana.seat)).status_code == 403


def test_the_link_of_an_accounts_seat_grants_that_seat_alone(table):
    other = Table("Elsewhere")
    Seat.objects.create(campaign_id=other.id, user=table.director.user, name="Dee again")
    browser = Browser()
    browser.post(link_to(table.director.seat))
    assert (browser.sits_as(table), browser.sits_as(other)) == ("Dee", None)
    assert browser.user.is_anonymous


def test_a_browser_keeps_its_other_seats_under_a_new_session_key(table):
    other, browser = Table("Elsewhere"), Browser()
    seat = browser.join(table, "Cass")
    browser.join(other, "Cassandra")
    keys = [browser.session.session_key]
    for _ in range(2):
        browser.post(seat.link)
        keys.append(browser.session.session_key)
    assert len(set(keys)) == 3
    assert browser.user == seat.user
    assert (browser.sits_as(table), browser.sits_as(other)) == ("Cass", "Cassandra")


def test_a_director_who_opens_a_players_link_is_warned_and_can_go_back(table):
    link, browser = Browser().join(table, "Cass").link, browser_of(table.director)
    assert "Stay as Dee" in browser.get(link).text
    browser.post(link)
    assert (browser.sits_as(table), browser.user) == ("Cass", table.director.user)
    press(browser, "let_go", table)
    assert browser.sits_as(table) == "Dee"


def test_reissuing_shuts_out_the_old_link_and_shows_the_new_one_once(table):
    lost, found = Browser(), Browser()
    seat = lost.join(table, "Cass")
    page = press(table.director.client, "reissue_link", table, seat.pk)
    assert "New link for Cass" in page.text
    assert "no-store" in page["Cache-Control"]
    assert shown_link(table.director.get("seats/")) is None
    assert lost.post(seat.link).status_code == 404
    found.post(shown_link(page))
    assert (lost.sits_as(table), found.sits_as(table)) == (None, "Cass")


def test_renewing_ones_own_link_keeps_this_browser_alone(table):
    phone, laptop = Browser(), Browser()
    seat = phone.join(table, "Cass")
    laptop.post(seat.link)
    assert shown_link(press(phone, "renew_link", table)) not in (None, seat.link)
    assert (phone.sits_as(table), laptop.sits_as(table)) == ("Cass", None)


def test_a_directing_guest_has_the_admin_until_the_link_is_replaced(db):
    seat = found_campaign(user=new_guest(directs=True), name="Road", seat_name="Dee", ruleset="d20")
    link, kept, lost = link_to(seat), Browser(), Browser()
    for browser in (kept, lost):
        browser.post(link)
        assert browser.get(reverse("admin:index")).status_code == 200
    press(kept, "renew_link", SimpleNamespace(id=seat.campaign_id))
    assert kept.get(reverse("admin:index")).status_code == 200
    assert lost.get(reverse("admin:index")).status_code == 302


def test_a_co_director_cannot_reissue_their_way_into_the_admin(db):
    seat = found_campaign(user=new_guest(directs=True), name="Road", seat_name="Dee", ruleset="d20")
    table = SimpleNamespace(id=seat.campaign_id)
    deputy = take_seat(campaign=seat.campaign, user=new_guest(), name="Cass")
    set_role(actor=seat, seat_id=deputy.pk, directs=True)
    browser = Browser()
    browser.post(link_to(deputy))
    browser.post(shown_link(press(browser, "reissue_link", table, seat.pk)))
    assert (browser.sits_as(table), browser.user.is_staff) == ("Dee", False)


def test_no_link_or_invite_is_stored_or_logged(table):
    seat = Browser().join(table, "Cass")
    secrets = [seat.link, shown_link(press(table.director.client, "reissue_link", table, seat.pk))]
    secrets = [link.split("/")[2] for link in secrets] + [table.campaign.invite]
    press(table.director.client, "rotate_invite", table)
    stored = str([*table.campaign.events.values(), *Seat.objects.values()])
    stored += str(dict(table.director.client.session))
    assert [secret for secret in [*secrets, table.campaign.invite] if secret in stored] == []

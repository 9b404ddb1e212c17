"""Losing a seat and getting it back: a lost phone, “That's me”, and a removed seat's notes."""

import re

import pytest
from django.urls import reverse

from campaigns.engine.live.reader import RELOAD, Reader
from campaigns.models import Campaign, Seat
from campaigns.tables.seats import knocks
from tests.support.journal import send, write
from tests.support.seats import (
    Browser,
    ask_a_player,
    browser_of,
    confirm,
    follow,
    handed_out,
    invite_of,
    press,
    shown_link,
    sign_in,
    sitting_in,
)
from tests.support.table import Table


def knock(browser, table, seat):
    door = reverse("come_back", args=[table.campaign.invite])
    return browser.post(door, {"seat": seat.pk}, follow=True).context.get("knock")


def answer(person, seat, knock, **how):
    return send(person, f"seats/{seat.pk}/knock/", knock=knock.id, **how).status_code


def waits(browser, seat):
    return browser.get(reverse("still_knocking"), {"seat": seat.pk}).status_code == 204


@pytest.mark.parametrize("by", ["Ben", "the Director"])
def test_a_new_link_ends_a_signed_in_phones_hold_on_that_seat(table, by):
    ben, other = table.ben, Table("Elsewhere")
    Seat.objects.create(campaign_id=other.id, user=ben.user, name="Benedict")
    lost, new = (sign_in(Browser(), ben.user.username) for _ in range(2))
    stream = follow(lost, table, ben.seat)
    if by == "Ben":
        press(new, "renew_link", table)
    else:
        new = handed_out(table, ben.seat)
    assert Reader(table.id).read([stream]) == [RELOAD]
    assert press(lost, "renew_link", table).status_code == 404
    assert lost.post(invite_of(table), {"name": "Thief"}).status_code == 422
    press(lost, "renew_link", other)
    assert [lost.sits_as(table), lost.sits_as(other), new.sits_as(table)] == [
        None,
        "Benedict",
        "Ben",
    ]
    assert f"{reverse('login')}?next=" in lost.get(f"/tables/{table.id}/").text
    assert sign_in(lost, ben.user.username).sits_as(table) == "Ben"


def test_a_new_link_stays_on_show_through_a_ready_made_lead_until_it_is_put_away(table):
    browser = Browser()
    link = browser.join(table, "Cass").link
    page = browser.get(f"/tables/{table.id}/").text
    ready_made = re.search(r'id="ready-made-([\w-]+)"', page)[1]
    assert (
        browser.post(f"/tables/{table.id}/do/begin_lead/", {"ready_made": ready_made}).status_code
        < 400
    )
    assert shown_link(browser.get(f"/tables/{table.id}/")) == link
    assert shown_link(browser.get(f"/tables/{table.id}/screen/")) is None
    press(browser, "put_link_away", table)
    assert shown_link(browser.get(f"/tables/{table.id}/")) is None
    assert link.split("/")[2] not in str(dict(browser.session))


def test_one_tap_lets_in_the_browser_that_asked_sealed_and_no_other(table):
    ana, hers, stranger = table.ana, Browser(), Browser()
    write(ana, "Diary", "Zdiary")
    knock(stranger, table, ana.seat)
    asked = knock(hers, table, ana.seat)
    assert knock(hers, table, ana.seat) == asked
    assert (hers.sits_as(table), waits(hers, ana.seat)) == (None, True)
    assert asked.id in table.director.html("stream/")
    for seen in (table.ben.html("stream/"), table.director.html("stream/", page="screen")):
        assert asked.id not in seen
    assert answer(table.ben, ana.seat, asked, let_in="on") == 403
    assert [answer(table.director, ana.seat, asked, let_in="on") for _ in range(2)] == [204, 204]
    assert [each.sits_as(table) for each in (hers, stranger)] == ["Ana", None]
    assert (ana.get().status_code, waits(hers, ana.seat)) == (404, False)
    notes = reverse("download_notes", args=[table.id])
    assert "Zdiary" not in hers.get(notes).text
    code = ask_a_player(hers, table)
    assert hers.sits_as(table) == "Ana"
    confirm(table.ben.client, table, ana.seat, code)
    assert "Zdiary" in hers.get(notes).text


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table, browser, asked: answer(table.director, table.ana.seat, asked),
        lambda table, browser, asked: browser.post(f"{invite_of(table)}again/"),
        lambda table, browser, asked: knock(browser, table, table.ben.seat),
        lambda table, *_: press(table.director.client, "rotate_invite", table),
        lambda table, *_: press(table.director.client, "make_director", table, table.ana.seat.pk),
        lambda table, *_: press(table.ana.client, "renew_link", table),
    ],
)
def test_a_knock_that_is_over_cannot_be_let_in(table, meanwhile):
    asked = knock(browser := Browser(), table, table.ana.seat)
    meanwhile(table, browser, asked)
    assert answer(table.director, table.ana.seat, asked, let_in="on") == 409
    assert (browser.sits_as(table), waits(browser, table.ana.seat)) == (None, False)


def test_knocks_are_few_unlogged_and_only_for_this_tables_players(table):
    for seat in (table.director.seat, Table("Elsewhere").ana.seat):
        assert knock(Browser(), table, seat) is None
    for _ in range(knocks.MOST + 2):
        knock(Browser(), table, table.ana.seat)
    assert sum(len(seat.knocks) for seat in Seat.objects.all()) == knocks.MOST
    assert table.campaign.sequence == 0


def test_an_archived_campaign_can_still_be_come_back_to(table):
    Campaign.objects.update(archived=True)
    browser = Browser()
    assert f"{invite_of(table)}again/" in browser.get(invite_of(table)).text
    answer(table.director, table.ana.seat, knock(browser, table, table.ana.seat), let_in="on")
    assert browser.sits_as(table) == "Ana"


def test_a_link_saved_under_an_old_address_is_taken_at_the_invite(table):
    link, door = Browser().join(table, "Cass").link, f"{invite_of(table)}again/"
    assert Browser().post(door, {"link": f" http://192.168.1.9:8000{link} "}).url == link
    assert Browser().post(door, {"link": "http://192.168.1.9:8000/"}).status_code == 422


@pytest.mark.parametrize("goes", ["removed", "leaves"])
@pytest.mark.parametrize("holds_by", ["link", "account"])
def test_a_former_player_downloads_their_private_notes_and_nothing_else(table, ash, goes, holds_by):
    ana = table.ana
    if holds_by == "link":
        ana.client = sitting_in(ana.seat)
    write(ana, "Diary", "Zdiary")
    send(ana, f"cast/{ash.pk}/note/", text="Zsheetnote")
    if goes == "leaves":
        press(ana.client, "leave", table)
    else:
        press(table.director.client, "remove_seat", table, ana.seat.pk)
    write(table.ben, "Plans", "Zshared", audience="shared")
    download = reverse("former_notes", args=[ana.seat.pk])
    assert download in ana.get().text
    ana.client.post(invite_of(table), {"name": "Ana again"})
    assert download in ana.client.get(reverse("home")).text
    assert re.findall(r"Z\w+", ana.client.get(download).text) == ["Zdiary", "Zsheetnote"]
    for other in (Browser(), browser_of(table.director)):
        assert other.get(download).status_code == 404


def test_a_removed_seats_link_opens_its_notes_but_not_what_is_sealed(table):
    write(table.ana, "Diary", "Zdiary")
    table.ana.client = handed_out(table, table.ana.seat)
    write(table.ana, "Later", "Zlater")
    link = shown_link(table.ana.get())
    press(table.director.client, "remove_seat", table, table.ana.seat.pk)
    browser = Browser()
    assert 'name="notes"' in browser.get(link).text
    assert re.findall(r"Z\w+", browser.post(link, {"notes": ""}).text) == ["Zlater"]
    assert browser.sits_as(table) is None
    sign_in(browser, table.ana.user.username)
    assert "Zdiary" in browser.get(reverse("former_notes", args=[table.ana.seat.pk])).text

"""A TV joins by a code, holds no seat, and can be sent away."""

import re
import time
from functools import partial

import pytest
from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.test import Client
from django.urls import reverse

from campaigns.engine.live.reader import RELOAD, Follower, Reader
from campaigns.engine.runner.registry import COMMANDS
from campaigns.engine.web.screens import OVERLAY_HEADER, TV_COOKIE, screen_at
from campaigns.models import Seat
from campaigns.tables.lobby.changes import delete_campaign, set_archived
from campaigns.tables.screens import codes
from campaigns.tables.seats.changes import reissue_link, remove_seat, set_role
from rules import limits
from tests.campaigns.test_routes import FOUND, everything, value_of
from tests.support.campaign_files import exported, imported, text_of
from tests.support.journal import hand_out
from tests.support.screens import TV, Overlay, send_away, type_code
from tests.support.sheets import portrait_of, portray
from tests.support.table import Table


@pytest.fixture(autouse=True)
def _no_codes():
    """Ids are used again from test to test, and so would be their counts of wrong codes."""
    for each in caches.all():
        each.clear()


def polled(tv, code):
    return tv.client.get("/tv/", {"code": code}, headers={"HX-Request": "true"})


def test_a_code_joins_once_however_it_is_typed_and_makes_no_seat(table):
    table.director.do("start_scene", title="The ford")
    people = [model.objects.count() for model in (Seat, Session, get_user_model())]
    tv = TV(table)
    code = tv.code
    assert (tv.code, polled(tv, code.replace(" ", "")).status_code) == (code, 204)
    assert tv.get("stream/").status_code == 404
    assert type_code(table.ana, code).status_code == 403

    assert type_code(table.director, f" {'-'.join(code.lower())} ").status_code == 302
    assert polled(tv, code.replace(" ", ""))["HX-Refresh"] == "true"
    assert "The ford" in tv.page
    assert "TV 1" in table.director.reads("screens/")
    assert [model.objects.count() for model in (Seat, Session, get_user_model())] == people
    assert type_code(Table("Elsewhere").director, code).status_code == 422


def test_a_code_expires_and_the_tv_gets_another(table, monkeypatch):
    tv, later = TV(table), time.time() + codes.SECONDS + 1
    old = tv.code
    monkeypatch.setattr(time, "time", lambda: later)
    assert type_code(table.director, old).status_code == 422
    assert "HX-Refresh" in polled(tv, old.replace(" ", ""))
    assert tv.joined().code is None


def test_guessing_is_stopped_for_the_guesser_alone(table):
    code = TV(table).code
    for _ in range(limits.WRONG_TV_CODES):
        assert "000000" in type_code(table.director, "000000").text
    assert type_code(table.director, code).status_code == 422
    assert type_code(table.sit("Cody", is_director=True), code).status_code == 302


def test_visits_that_never_join_do_not_pile_up(db, monkeypatch, settings):
    monkeypatch.setattr(caches["tv-codes"], "_max_entries", 10)
    for _ in range(20):
        Client().get("/tv/")
    assert len(list((settings.DATA_DIR / "tv-codes").iterdir())) <= 10


def test_a_flood_of_visits_does_not_wipe_the_count_of_wrong_codes(table):
    for _ in range(limits.WRONG_TV_CODES):
        type_code(table.director, "000000")
    caches["tv-codes"].clear()
    assert type_code(table.director, TV(table).code).status_code == 422


@pytest.mark.parametrize("depose", [remove_seat, partial(set_role, directs=False), reissue_link])
def test_the_screens_of_a_link_that_no_longer_directs_are_sent_away(table, depose):
    cody, kept, lost = table.sit("Cody", is_director=True), TV(table).joined(), TV(table)
    type_code(cody, lost.code)
    depose(actor=table.director.seat, seat_id=cody.seat.pk)
    assert [each.get("stream/").status_code for each in (kept, lost)] == [200, 404]


def test_a_scanned_code_offers_only_the_tables_that_one_directs(table):
    address, joins = reverse("tv_code", args=["CDF347"]), f"/tables/{table.id}/screens/"
    clients = (table.director.client, table.ana.client, Client())
    assert [joins in each.get(address).text for each in clients] == [True, False, False]


def test_there_is_a_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "SCREENS", 1)
    Overlay(table)
    tv = TV(table)
    assert type_code(table.director, tv.code).status_code == 422
    send_away(table)
    assert tv.joined().code is None


@pytest.mark.parametrize("kind", [lambda table: TV(table).joined(), Overlay], ids=["tv", "overlay"])
def test_it_opens_nothing_but_its_stream_and_pictures(table, ash, kind):
    screen, opened = kind(table), set()
    at_a_table = [(route, names) for route, names in FOUND if "table_id" in names]
    addresses = [
        (route, reverse(route, kwargs={name: value_of(table, route, name) for name in names}))
        for route, names in at_a_table
    ]
    addresses += [("do", reverse("do", args=[table.id, n])) for n in COMMANDS.at(table.campaign)]
    before = everything()
    for route, address in addresses:
        assert screen.client.post(address).status_code == 404, address
        if screen.client.get(address).status_code != 404:
            opened.add(route)
    assert everything() == before
    invite = set() if isinstance(screen, Overlay) else {"invite_picture"}
    pictures = {"portrait", "handout_picture", "backdrop_picture", "map_picture", "embed"}
    assert opened == {"stream", "page_picture", *pictures, *invite}
    assert screen.client.get(f"/tables/{Table('Elsewhere').id}/stream/").status_code == 404


def test_it_gets_only_what_every_player_may_see_whichever_page_it_names(table):
    tv = TV(table).joined()
    spy = portray(table.director, table.npc("Zspy", alias="A stranger"))
    letter = hand_out(table, "Zletter")
    table.director.do("show_handout", handout=letter, players=table.ana.seat)
    table.director.do("say", text="Zsecret", secret="on")
    sent = [tv.html("stream/", after=0, page=page, subject=spy.pk) for page in ("sheet", "seats")]
    assert sent == [tv.html("stream/", after=0, page="screen")] * 2
    assert not re.search("Z(spy|letter|secret)", tv.page + sent[0])
    for picture in (portrait_of(spy), f"handouts/{letter.pk}/picture/"):
        assert [each.get(picture).status_code for each in (table.director, tv)] == [200, 404]


def test_one_that_is_sent_away_loses_its_stream_and_its_secret_for_good(table):
    tv, other = TV(table).joined(), TV(table).joined()
    requests = [each.get("stream/").wsgi_request for each in (tv, other)]
    followers = [Follower.of(request, screen_at(request, table.id)) for request in requests]
    thief = TV(table)
    thief.client.cookies[TV_COOKIE] = other.client.cookies[TV_COOKIE].value
    send_away(table)
    assert [each == RELOAD for each in Reader(table.id).read(followers)] == [False, True]
    assert other.joined().get("stream/").status_code == 200
    assert thief.get("stream/").status_code == 404


def test_a_browser_with_a_seat_can_be_a_tv_in_another_window(table):
    tv = TV(table)
    tv.client = table.director.client
    stream = tv.joined().client.get("/tv/").context["stream_url"]
    assert RELOAD not in tv.client.get(stream).content
    assert "panel-desk" in table.director.html("stream/")
    send_away(table)
    assert tv.client.get(stream).content == RELOAD


def test_an_overlay_needs_no_cookies_and_keeps_its_secret(table):
    overlay = Overlay(table)
    page = Client().get(overlay.address)
    assert page["Referrer-Policy"] == "no-referrer"
    assert overlay.token not in page.context["stream_url"] + table.director.receives()
    stream, headers = page.context["stream_url"], {OVERLAY_HEADER: overlay.token}
    assert Client().get(stream, headers=headers).status_code == 200
    posing = TV(table)
    posing.client.cookies[TV_COOKIE] = overlay.token
    assert posing.code
    send_away(table)
    assert Client().get(stream, headers=headers).status_code == 404
    assert Client().get(overlay.address).status_code == 404


def test_an_overlays_link_is_shown_once(table):
    made = table.director.client.post(f"/tables/{table.id}/screens/overlay/", follow=True)
    link = made.context["overlay_link"]
    assert Client().get(link).status_code == 200
    assert link not in table.director.html("screens/")


def test_it_stays_when_archived_and_is_in_no_file_and_goes_with_the_campaign(table):
    tv = TV(table).joined()
    table.director.do("show_invite")
    content = exported(table)
    assert next(iter(table.campaign.screens)) not in text_of(content)
    copy = imported(content).campaign
    assert (copy.screens, copy.invite_shown) == ({}, False)
    set_archived(actor=table.director.seat, archived=True)
    assert tv.code is None
    assert type_code(table.director, TV(table).code).status_code == 422
    delete_campaign(actor=table.director.seat, name=table.campaign.name)
    assert tv.code

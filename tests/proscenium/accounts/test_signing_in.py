from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from proscenium.accounts import links
from proscenium.accounts.models import Link
from proscenium.accounts.sessions import SAVED_AT
from tests.support.server import PASSWORD

SIGN_IN = "/accounts/sign-in/"


def sign_in(name, password=PASSWORD, *, client=None, url=SIGN_IN, **extra):
    return (client or Client()).post(url, {"username": name, "password": password}, **extra)


def lock_out(name):
    return [sign_in(name, "wrong").status_code for _ in range(5)]


@pytest.mark.parametrize("name", ["Émile", "émile", "ÉMILE", " E\u0301mile "])
def test_names_ignore_case(player, client, name):
    assert sign_in(name, client=client).url == "/"
    assert get_user(client) == player.user


@pytest.mark.parametrize("name", ["Emile", "É.ile", ".*", "(", "\\", "É\x00", "", "x" * 500])
def test_other_names_do_not_match(player, client, name):
    assert sign_in(name, client=client).status_code == 200
    assert get_user(client).is_anonymous


def test_next_stays_on_this_site(player):
    assert sign_in("Émile", url=f"{SIGN_IN}?next=/tables/1/").url == "/tables/1/"
    assert sign_in("Émile", url=f"{SIGN_IN}?next=//example.org/").url == "/"


def test_five_failures_lock_a_name_in_any_case_at_one_address(player, director):
    assert lock_out("émile") == [200, 200, 200, 200, 429]
    refused = sign_in("ÉMILE")
    assert refused.status_code == 429
    assert "paused for 10 minutes" in refused.text
    assert sign_in("Dara").status_code == 302
    assert sign_in("Émile", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_lockout_cools_off_and_spares_those_signed_in(player):
    lock_out("Émile")
    assert player.get("/accounts/password/").status_code == 200
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert sign_in("Émile").status_code == 302


def test_a_reset_lifts_the_lockout(player):
    lock_out("Émile")
    path = links.issue(Link(purpose="reset", user=player.user))
    new = {"new_password1": "a new curtain", "new_password2": "a new curtain"}
    Client().post(path, new, REMOTE_ADDR="127.0.0.2")
    assert sign_in("Émile", "a new curtain").status_code == 302


def test_a_failure_stores_no_password_and_no_link(player):
    sign_in("Émile", "hunter22", url=f"{SIGN_IN}?next=/join/invite-secret/")
    stored = str(AccessAttempt.objects.values().get())
    assert "hunter22" not in stored
    assert "invite-secret" not in stored


def test_the_admin_has_no_way_in_of_its_own(director, client):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == f"{SIGN_IN}?next=/admin/"
    sign_in("Dara", client=client, url="/admin/login/")
    assert get_user(client).is_anonymous


def test_the_admin_tells_a_player_why_not(player):
    refusal = player.get("/admin/", follow=True)
    assert refusal.status_code == 403
    assert "Only Directors" in refusal.text


@pytest.mark.parametrize("page", ["auth/group", "accounts/user", "axes/accessattempt"])
def test_the_admin_does_not_manage_people(director, page):
    assert director.get(f"/admin/{page}/").status_code == 404


def test_a_guest_who_signs_in_keeps_their_seat(guest, player):
    sign_in("Émile", client=guest)
    assert get_user(guest) == player.user
    assert guest.get(guest.table_url).status_code == 200


def test_signing_out_takes_a_post_and_gives_up_the_seats(guest):
    assert "need your personal link" in guest.get("/accounts/sign-out/").text
    assert guest.get(guest.table_url).status_code == 200
    guest.post("/accounts/sign-out/")
    assert guest.get(guest.table_url).status_code == 404


def test_changing_a_password_shuts_out_other_browsers_and_reset_links(player, client):
    sign_in("Émile", client=client)
    reset = links.issue(Link(purpose="reset", user=player.user))
    new = {"new_password1": "a new curtain", "new_password2": "a new curtain"}
    assert player.post("/accounts/password/", {"old_password": "no", **new}).status_code == 200
    assert player.post("/accounts/password/", {"old_password": PASSWORD, **new}).status_code == 302
    assert get_user(player) == player.user
    assert get_user(client).is_anonymous
    assert client.get(reset).status_code == 404
    assert sign_in("Émile", "a new curtain").status_code == 302


def test_a_guest_has_no_password_to_change(guest, player):
    assert "Change password" in player.get("/").text
    assert "Change password" not in guest.get("/").text
    assert guest.get("/accounts/password/").status_code == 403


def test_a_visit_renews_an_ageing_session_and_a_command_never_does(guest):
    session = guest.session
    session[SAVED_AT] -= 60 * 24 * 60 * 60
    session.save()
    soon = timezone.now() + timedelta(days=1)
    row = Session.objects.filter(pk=session.session_key)
    row.update(expire_date=soon)
    assert guest.post(f"{guest.table_url}do/pause/", {"key": "k"}).status_code < 400
    assert row.get().expire_date == soon
    assert settings.SESSION_COOKIE_NAME in guest.get(guest.table_url).cookies
    assert row.get().expire_date > soon + timedelta(days=360)
    assert settings.SESSION_COOKIE_NAME not in guest.get(guest.table_url).cookies

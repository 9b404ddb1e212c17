import io
import re

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from campaigns.tables.seats.links import issue_link
from proscenium.accounts import links
from proscenium.accounts.models import Link, Policy, User
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


@pytest.fixture
def invite():
    return links.issue(Link(purpose="director"))


def test_the_owner_link_survives_previews_and_works_once(client):
    earlier, path = links.owner_link(), links.owner_link()
    assert client.get(path).status_code == client.head(path).status_code == 200
    client.post(earlier, account("Olive"))
    assert get_user(client).is_superuser
    assert get_user(client).is_staff
    for link in (earlier, path):
        assert Client().post(link, account("Late")).status_code == 404
    assert links.owner_link() is None


def test_an_owner_made_another_way_ends_the_owner_link(client):
    path = links.owner_link()
    User.objects.create_superuser("root", password=PASSWORD)
    assert client.post(path, account("Late")).status_code == 404


def test_two_owner_links_cannot_both_be_spent():
    first, second = (links.find(links.owner_link().split("/")[-2]) for _ in range(2))
    assert (links.spend(first), links.spend(second)) == (True, False)


def test_an_invite_makes_one_director(client, invite):
    assert invite.split("/")[-2] not in str(Link.objects.values().get())
    client.post(invite, {**account("Dara"), "is_superuser": "on"})
    assert (get_user(client).is_staff, get_user(client).is_superuser) == (True, False)
    assert Client().post(invite, account("Late")).status_code == 404


def test_an_invite_expires(client, invite):
    Link.objects.update(expires_at=timezone.now())
    assert client.post(invite, account("Late")).status_code == 404


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("éMILE", PASSWORD, "That name is taken"),
        ("Émile", PASSWORD, "That name is taken"),
        ("Dara Quinn", PASSWORD, "Enter a valid username"),
        ("Dara", "dusk", "too short"),
        ("Dara", "password123", "too common"),
        ("Darabella", "darabella1", "too similar"),
    ],
)
def test_a_refusal_keeps_the_invite_and_the_typing(player, client, invite, name, password, reason):
    page = client.post(invite, account(name, password)).text
    assert page.count(reason) == 1
    assert f'value="{name}"' in page
    assert f'value="{password}"' in page
    assert client.get(invite).status_code == 200


def test_a_name_taken_at_the_last_moment_keeps_the_invite(client, invite, monkeypatch):
    monkeypatch.setattr(User, "set_password", lambda *_: User.objects.create(username="dara"))
    assert "That name is taken" in client.post(invite, account("Dara")).text
    assert client.get(invite).status_code == 200


def test_the_database_refuses_a_name_in_another_case(director):
    with pytest.raises(IntegrityError):
        User.objects.create_user("DARA")


def test_an_invite_promotes_the_account_that_is_signed_in(player, invite):
    player.get(invite)
    assert not get_user(player).is_staff
    player.post(invite)
    assert get_user(player) == player.user
    assert get_user(player).is_staff


def test_a_director_does_not_spend_an_invite(owner, client, invite):
    assert "a Director already" in owner.post(invite).text
    assert client.get(invite).status_code == 200


@pytest.mark.parametrize("door", ["invite", "sign-up"])
def test_a_guest_becomes_a_new_user_and_keeps_their_seat(guest, invite, door):
    Policy(pk=1, sign_up_open=True).save()
    guest.post(invite if door == "invite" else "/accounts/sign-up/", account("Gus"))
    assert get_user(guest).is_staff
    assert get_user(guest) != guest.user
    assert guest.get(guest.table_url).status_code == 200
    other_device = Client()
    other_device.force_login(get_user(guest))
    assert other_device.get(guest.table_url).status_code == 200


def test_a_revoked_seat_does_not_follow_a_guest_into_an_account(guest, invite):
    issue_link(guest.seat)
    guest.post(invite, account("Gus"))
    assert get_user(guest).is_staff
    assert guest.get(guest.table_url).status_code == 404


def test_sign_up_starts_closed(client):
    assert client.post("/accounts/sign-up/", account("Eager")).status_code == 403
    assert not User.objects.exists()


def printed_link(*arguments):
    call_command("reset_password", *arguments, stdout=(out := io.StringIO()))
    return re.search(r"http://127.0.0.1:8000(\S+)", out.getvalue())[1]


def test_the_command_lets_a_locked_out_owner_back_in(owner, client):
    replaced, path = printed_link(), printed_link()
    new = {"new_password1": "a new curtain", "new_password2": "a new curtain"}
    assert client.post(replaced, new).status_code == 404
    client.post(path, new)
    assert get_user(client) == owner.user
    assert get_user(client).check_password("a new curtain")
    assert get_user(owner).is_anonymous
    assert Client().post(path, new).status_code == 404


def test_the_command_names_what_it_cannot_find(guest, player, client):
    assert "Émile" in client.get(printed_link("émile")).text
    with pytest.raises(CommandError, match="no owner yet"):
        printed_link()
    with pytest.raises(CommandError, match="no account named guest-1"):
        printed_link("guest-1")

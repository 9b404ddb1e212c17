import re

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from proscenium.accounts.models import Link, Policy
from proscenium.accounts.urls import urlpatterns

PEOPLE = "/accounts/people/"


def fresh_link(page):
    found = re.search(r'value="(http[^"]+/accounts/link/[^"]+)"', page.text)
    return found and found[1]


def test_every_route_is_the_owners_alone(owner, director, player, guest, client):
    routes = [entry for entry in urlpatterns if str(entry.pattern).startswith("people/")]
    assert routes
    for route in routes:
        url = reverse(route.name, args=[player.user.pk] * len(route.pattern.converters))
        for outsider in (director, player, guest):
            assert outsider.post(url, {"open": "yes", "director": "yes"}).status_code == 403
        assert client.post(url).url.startswith("/accounts/sign-in/")
    assert not Link.objects.exists()
    assert not Policy.current().sign_up_open


def test_an_invite_is_shown_once_and_can_be_withdrawn(owner, client):
    page = owner.post(PEOPLE, {"note": "<i>Dara</i>"}, follow=True)
    assert "Director invite for &lt;i&gt;Dara" in page.text
    assert client.get(fresh_link(page)).status_code == 200
    assert fresh_link(owner.get(PEOPLE)) is None
    withdraw = reverse("withdraw_link", args=[Link.objects.get().pk])
    assert "no longer works" in owner.post(withdraw, follow=True).text
    assert client.get(fresh_link(page)).status_code == 404
    assert "already used or withdrawn" in owner.post(withdraw, follow=True).text


def test_links_use_the_public_address(owner, settings):
    settings.PUBLIC_URL = "https://example.org"
    assert fresh_link(owner.post(PEOPLE, follow=True)).startswith("https://example.org/accounts/")


def test_sign_up_opens_and_closes(owner, client):
    for wanted, status in (("yes", 200), ("no", 403)):
        owner.post(reverse("set_sign_up"), {"open": wanted})
        assert client.get("/accounts/sign-up/").status_code == status
        assert ("/sign-up/" in client.get("/accounts/sign-in/").text) == (status == 200)


def test_an_account_is_made_a_director_and_back(owner, player):
    for wanted in ("yes", "no"):
        owner.post(reverse("set_director", args=[player.user.pk]), {"director": wanted})
        assert get_user(player).is_staff == (wanted == "yes")


def test_the_owner_stays_a_director(owner):
    assert owner.post(reverse("set_director", args=[owner.user.pk])).status_code == 403
    assert get_user(owner).is_staff


def test_a_reset_link_is_for_its_account(owner, player):
    page = owner.post(reverse("make_reset_link", args=[player.user.pk]), follow=True)
    assert "Your user name is <b>Émile</b>" in Client().get(fresh_link(page)).text


def test_guests_are_not_accounts(owner, guest, player):
    page = owner.get(PEOPLE).text
    assert "Émile" in page
    assert guest.user.username not in page
    for name in ("set_director", "make_reset_link"):
        assert owner.post(reverse(name, args=[guest.user.pk])).status_code == 404

"""Browsers that come to a table the way people do: by the invite, or by a personal link."""

import re

from django.test import Client
from django.urls import reverse

from campaigns.engine.live.reader import Follower
from campaigns.models import Seat
from campaigns.tables.seats.links import issue_link
from tests.support.table import told, words


def shown_link(response):
    """The path of the personal link on this page, if there is one."""
    found = re.search(r'value="https?://[^/"]+(/seat/[\w-]+/)"', response.text)
    return found and found[1]


def invite_of(table):
    return reverse("join", args=[table.campaign.invite])


def link_to(seat):
    return reverse("seat_link", args=[issue_link(seat)])


def last_line(table):
    return told(table.campaign.events.latest("sequence"))[0].summary


class Browser(Client):
    def join(self, table, name):
        """Returns the seat, with the personal link that was shown as its `link`."""
        page = self.post(invite_of(table), {"name": name}, follow=True)
        assert page.status_code == 200, words(page.text)
        seat = Seat.objects.get(campaign_id=table.id, name=name, removed=False)
        seat.link = shown_link(page)
        return seat

    def sits_as(self, table):
        """The name of the seat that this browser holds there, or None."""
        page = self.get(reverse("table", args=[table.id]))
        return page.context["seat_name"] if page.status_code == 200 else None

    @property
    def user(self):
        return self.get(reverse("home")).wsgi_request.user


def browser_of(person):
    browser = Browser()
    browser.force_login(person.user)
    return browser


def press(client, route, table, *arguments, **data):
    """Send a form, and return the page that it leads to."""
    return client.post(reverse(route, args=[table.id, *arguments]), data, follow=True)


def sitting_in(seat=None, *, link=None):
    browser = Browser()
    assert browser.post(link or link_to(seat)).status_code == 302
    return browser


def handed_out(table, seat):
    """A browser that has opened the link which the Director made for that seat."""
    return sitting_in(link=shown_link(press(table.director.client, "reissue_link", table, seat.pk)))


def sign_in(browser, username, password="a test password"):
    response = browser.post(reverse("login"), {"username": username, "password": password})
    assert response.status_code == 302
    return browser


def ask_a_player(browser, table, *, shown=True):
    """The number on the asker's screen. With nobody to tell, none is `shown`."""
    page = press(browser, "unseal", table)
    code = page.context["knock"].code
    assert f">{code}<" in page.text or not shown
    return code


def confirm(browser, table, seat, code):
    return press(browser, "confirm_seat", table, seat.pk, code=code)


def follow(client, table, seat):
    request = client.get(f"/tables/{table.id}/").wsgi_request
    return Follower.of(request, Seat.objects.get(pk=seat.pk))

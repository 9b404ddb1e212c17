import asyncio
import re
from pathlib import Path

import httpx
import pytest
from django.conf import settings

from proscenium.throttle import TokenBuckets, within_limits
from rules import limits


class Door:
    """The limits in front of an app that takes anything, on a clock that the test moves."""

    def __init__(self):
        self.now, self.admitted = 0, 0
        self.app = within_limits(self.behind, lambda: self.now)

    async def behind(self, scope, receive, send):
        self.admitted += 1
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    def knock(self, session="", *, path="/", address="home", times=1, **headers):
        """The last answer. There is no `receive`, so reading the body would fail the test."""
        headers["cookie"] = f"{settings.SESSION_COOKIE_NAME}={session}"
        pairs = [(name.replace("_", "-").encode(), str(v).encode()) for name, v in headers.items()]
        scope = {"type": "http", "path": path, "client": (address, 1), "headers": pairs}
        sent = []

        async def send(message):
            sent.append(message)

        async def all_of_them():
            for _ in range(times):
                await self.app(scope, None, send)

        self.loop.run(all_of_them())
        start, end = sent[-2:]
        return httpx.Response(
            start["status"], headers=start.get("headers"), content=end.get("body")
        )


@pytest.fixture
def door():
    door = Door()
    with asyncio.Runner() as door.loop:
        yield door


def test_a_runaway_browser_is_slowed_and_its_neighbours_are_not(door):
    refusal = door.knock("runaway", times=limits.ADDRESS_BURST + 1)
    assert door.admitted == limits.BROWSER_BURST
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "1")
    assert refusal.text.startswith("This browser has sent too many requests.")
    assert "<h1>Too much at once" in door.knock("runaway", accept="text/html").text
    assert "<" not in door.knock("runaway", accept="text/html", hx_request="true").text
    assert door.knock("neighbour").status_code == 204
    door.now += 1
    assert door.knock("runaway", times=limits.BROWSER_PER_SECOND).status_code == 204
    assert door.knock("runaway").status_code == 429


def test_an_address_has_one_stock_whatever_its_cookies(door):
    assert door.knock(times=limits.ADDRESS_BURST).status_code == 204
    assert "This network" in door.knock("new").text
    assert door.knock(address="elsewhere").status_code == 204


def test_two_hundred_tables_can_sit_down_at_once_and_play_from_one_address(door):
    for seat in range(200 * 6):
        door.knock(times=2)
        door.knock(f"seat{seat}", times=5)
    for second in range(600):
        door.now += 1
        door.knock(f"seat{second}", times=20)
    assert door.admitted == 200 * 6 * 7 + 600 * 20


def test_idle_senders_are_forgotten():
    buckets = TokenBuckets(burst=10, per_second=1)
    for second in range(100):
        buckets.spend(f"sender{second}", second)
    assert len(buckets) == 1


@pytest.mark.parametrize(
    ("path", "kind", "megabytes"),
    [
        ("/tables/1/do/say/", "application/x-www-form-urlencoded", 16),
        ("/play/tables/1/do/set_portrait/", "multipart/form-data; boundary=x", 160),
        ("/admin/", "multipart/form-data; boundary=x", 250),
    ],
)
def test_a_large_body_is_refused_unread(door, path, kind, megabytes):
    most = megabytes * limits.MB
    assert door.knock(path=path, content_type=kind, content_length=most).status_code == 204
    refusal = door.knock(path=path, content_type=kind, content_length=most + 1)
    assert refusal.status_code == 413
    assert f"limit of {megabytes} MB" in refusal.text


def test_a_body_of_unstated_length_is_not_taken_for_an_empty_form(door):
    assert door.knock(transfer_encoding="chunked").status_code == 411


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    stated = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+(?: MB)?)", page, re.MULTILINE))
    assert stated == {
        name: f"{value // limits.MB:,} MB" if name.endswith("BYTES") else f"{value:,}"
        for name, value in vars(limits).items()
        if name.isupper() and name != "MB"
    }

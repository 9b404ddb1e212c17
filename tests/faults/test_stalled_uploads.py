"""Phones that lose their signal partway through a photo."""

import asyncio
import errno
import os
import socket
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

import httpx
import pytest

from proscenium.serving import bodies
from tests.support.sheets import upload
from tests.support.sites import Sitter

LARGE = 3 * bodies.READ_AHEAD


def half_a_photo(sitter):
    cookies = "; ".join(f"{name}={value}" for name, value in sitter.cookies.items())
    lines = [
        f"POST {httpx.URL(sitter.table).path}do/set_portrait/ HTTP/1.1",
        "Host: localhost",
        f"Cookie: {cookies}",
        "Content-Type: multipart/form-data; boundary=edge",
        f"Content-Length: {2 * LARGE}",
        "",
        "--edge",
        'Content-Disposition: form-data; name="picture"; filename="me.png"',
        "",
        "",
    ]
    return "\r\n".join(lines).encode() + bytes(LARGE)


@pytest.mark.hosting
def test_more_stalled_uploads_than_threads_hold_up_nobody(site, server):
    ((member,),) = site.sql("SELECT min(id) FROM campaigns_castmember")
    with Sitter(server.seat_links["Director"]) as director, ExitStack() as phones:
        for _ in range(6):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
            phone.sendall(half_a_photo(director))
        assert director.do("say", text="We play on.").status_code == 204
        photo = {"picture": ("me.png", upload().read() + bytes(LARGE))}
        assert director.do("set_portrait", member=member, files=photo).status_code == 204


def outcome(*parts, ends):
    """The body that the app behind is given, and the status of any refusal."""
    waiting, given, sent = list(parts), [], []

    async def receive():
        if not waiting:
            await asyncio.Event().wait()
        body = waiting.pop(0)
        return {"type": "http.request", "body": body, "more_body": bool(waiting) or not ends}

    async def send(message):
        sent.append(message)

    async def app(scope, receive, send):
        while not given or given[-1]["more_body"]:
            given.append(await receive())

    asyncio.run(bodies.whole_bodies(app)({"type": "http", "headers": []}, receive, send))
    return b"".join(each["body"] for each in given), sent[0]["status"] if sent else None


@pytest.mark.parametrize("rest", [0, 1, bodies.READ_AHEAD, LARGE + 7])
def test_a_large_upload_arrives_unchanged(rest):
    parts = os.urandom(bodies.READ_AHEAD + 1), os.urandom(rest)
    assert outcome(*parts, ends=True) == (b"".join(parts), None)


@pytest.mark.parametrize("size", [7, LARGE])
def test_one_that_falls_silent_is_given_up(monkeypatch, size):
    monkeypatch.setattr(bodies, "PATIENCE", 0.01)
    assert outcome(bytes(size), ends=False) == (b"", 408)


def test_one_with_no_room_to_wait_in_says_so(monkeypatch):
    def no_room(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", no_room)
    assert outcome(bytes(LARGE), b"end", ends=True) == (b"", 507)

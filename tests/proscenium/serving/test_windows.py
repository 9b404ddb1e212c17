"""What differs on Windows, shown with stand-ins."""

import asyncio
import os
import socket
import sys
from contextlib import ExitStack

import pytest

from proscenium.management.commands import serve
from proscenium.serving import crowding, listening
from proscenium.workers import running


@pytest.fixture
def windows(monkeypatch):
    """A listener, and the loop that `serve` would run it on."""
    config = running.config(object)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(asyncio, "ProactorEventLoop", None, raising=False)
        listener, make_loop = listening.listen(port=0, lan=False), config.get_loop_factory()
    assert make_loop is asyncio.SelectorEventLoop
    with listener, asyncio.Runner(loop_factory=make_loop) as runner:
        yield listener, runner.run


async def greet(reader, writer):
    writer.write(b"hello")
    await reader.read()
    writer.close()


async def call(listener, phones):
    """A phone that stays on the line, and what it is told."""
    phone = phones.enter_context(socket.create_connection(listener.getsockname()))
    phone.setblocking(False)
    async with asyncio.timeout(60):
        return phone, await asyncio.get_running_loop().sock_recv(phone, 5)


async def hang_up(phone):
    phone.shutdown(socket.SHUT_WR)
    assert await asyncio.get_running_loop().sock_recv(phone, 5) == b""


def test_the_listener_outlives_a_failed_accept(windows, monkeypatch):
    listener, run = windows
    accept, failures = socket.socket.accept, [OSError(64, "The network name is gone")]

    def failing_once(self):
        if failures:
            raise failures.pop()
        return accept(self)

    monkeypatch.setattr(socket.socket, "accept", failing_once)

    async def evening(phones):
        async with await asyncio.start_server(greet, sock=listener):
            phone, told = await call(listener, phones)
            await hang_up(phone)
            return told

    with ExitStack() as phones:
        assert (run(evening(phones)), failures) == (b"hello", [])


def test_a_connection_too_many_is_turned_away_until_another_ends(windows, monkeypatch):
    listener, run = windows
    monkeypatch.setattr(crowding, "MOST_CONNECTIONS", 2)

    async def evening(phones):
        async with await asyncio.start_server(greet, sock=listener):
            calls = [await call(listener, phones) for _ in range(3)]
            await hang_up(calls[0][0])
            calls.append(await call(listener, phones))
            for phone, _ in calls[1::2]:
                await hang_up(phone)
            return [told for _, told in calls]

    with ExitStack() as phones:
        assert run(evening(phones)) == [b"hello", b"hello", b"", b"hello"]


@pytest.mark.parametrize("modern", [False, True])
def test_only_a_console_that_reads_colour_codes_gets_them(monkeypatch, modern):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys.stdout, "isatty", lambda: True)
        patch.setattr(os, "environ", {"WT_SESSION": "1"} if modern else {})
        text = serve._for_phones(["http://192.168.1.9:8000"])
    assert ("\x1b" in text) == modern

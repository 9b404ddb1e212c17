"""Seats that speak bare HTTP, so that the client's own cost stays out of the figures."""

import asyncio
import re
import secrets
import time
from collections import defaultdict
from urllib.parse import urlencode, urljoin

TOKEN = "a" * 32
SEQUENCE = re.compile(rb"^id: (\d+)$", re.MULTILINE)
CARD = re.compile(rb'name="card" value="(\d+)"')
PATIENCE = 30


class Watched:
    """One table with a stream open for each seat. Seat 0 is the Director."""

    def __init__(self, port, table):
        self.port, self.table = port, table
        self.received = [[] for _ in table.cookies]
        self.sent = []
        # The newest card that each seat was shown.
        self.cards = {}
        self.turn = asyncio.Lock()
        self._arrivals = defaultdict(list)
        self._arrived = asyncio.Event()
        self._open = []

    async def __aenter__(self):
        for seat in range(len(self.table.cookies)):
            reader, writer, _ = await self._request(seat, "GET", "stream/?page=table")
            await _chunk(reader)
            self._open.append((writer, asyncio.create_task(self._listen(seat, reader))))
        return self

    async def __aexit__(self, *error):
        for writer, task in self._open:
            task.cancel()
            writer.close()

    @property
    def faults(self):
        """How many streams missed an Event, or got one twice or out of order."""
        return sum(received != sorted(self.sent) for received in self.received)

    async def do(self, seat, command, *, unseen=False, **fields):
        """Seconds from the POST until the last seat has its Event, or if `unseen` the first."""
        body = urlencode({"key": secrets.token_hex(16), **fields}, doseq=True)
        start = time.perf_counter()
        _, writer, head = await self._request(seat, "POST", f"do/{command}/", body)
        sequence = int(re.search(rb"(?i)proscenium-sequence: (\d+)", head)[1])
        self.sent.append(sequence)
        async with asyncio.timeout(PATIENCE):
            while len(self._arrivals[sequence]) < (1 if unseen else len(self.received)):
                self._arrived.clear()
                await self._arrived.wait()
        writer.close()
        return max(self._arrivals.pop(sequence)) - start

    async def post(self, seat, path, **fields):
        """Seconds until a form that is no command has been answered."""
        start = time.perf_counter()
        _, writer, _ = await self._request(seat, "POST", path, urlencode(fields))
        writer.close()
        return time.perf_counter() - start

    async def load(self, seat, path):
        """Seconds from connecting until the whole page has come."""
        start = time.perf_counter()
        reader, writer, head = await self._request(seat, "GET", path)
        await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        writer.close()
        return time.perf_counter() - start

    async def _request(self, seat, method, path, body=""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        address = urljoin(f"/tables/{self.table.id}/", path)
        writer.write(
            f"{method} {address} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.table.cookies[seat]}; csrftoken={TOKEN}\r\nX-CSRFToken: {TOKEN}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        if head[9:10] != b"2":
            raise RuntimeError(f"{path}: {head.splitlines()[0]} {await reader.read(300)}")
        return reader, writer, head

    async def _listen(self, seat, reader):
        while chunk := await _chunk(reader):
            now = time.perf_counter()
            if card := CARD.search(chunk):
                self.cards[seat] = int(card[1])
            for sequence in map(int, SEQUENCE.findall(chunk)):
                self.received[seat].append(sequence)
                self._arrivals[sequence].append(now)
            self._arrived.set()


async def _chunk(reader):
    size = int(await reader.readline(), 16)
    return (await reader.readexactly(size + 2))[:-2]

"""A table's stream, followed over real HTTP."""

import re
import time
from contextlib import contextmanager

from tests.support.server import PATIENCE

HEARTBEAT = "event: heartbeat"


def until(condition):
    """Wait for something that no stream tells of, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


def ids_in(text):
    return [int(number) for number in re.findall(r"^id: (\d+)$", text, re.MULTILINE)]


def unbroken(ids):
    return bool(ids) and ids == list(range(ids[0], ids[0] + len(ids)))


class Stream:
    def __init__(self, response):
        self.headers, self.text = response.headers, ""
        self._chunks = response.iter_text()

    @property
    def ids(self):
        return ids_in(self.text)

    @property
    def heartbeats(self):
        return self.text.count(HEARTBEAT)

    def gets(self, words, times=1):
        """Read up to the end of the message that holds them."""
        deadline = time.monotonic() + PATIENCE
        while self.text.count(words) < times or not self.text.endswith("\n\n"):
            chunk = next(self._chunks, None)
            assert chunk is not None, f"The stream ended before {words!r}."
            assert time.monotonic() < deadline, f"{words!r} never came."
            self.text += chunk

    def ends(self):
        self.text += "".join(self._chunks)


@contextmanager
def following(visitor, table, *, after=None, **query):
    """Yields once the first panels are in."""
    headers = {} if after is None else {"Last-Event-ID": str(after)}
    with visitor.stream("GET", f"{table}stream/", params=query, headers=headers) as response:
        stream = Stream(response.raise_for_status())
        stream.gets("#panel-")
        yield stream

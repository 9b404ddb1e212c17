"""The server is killed, or crowded, while commands that write several rows are under way."""

import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import httpx
import pytest

from tests.support.sites import Sitter

pytestmark = [
    pytest.mark.hosting,
    pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True),
]


def add_a_pair(director, key):
    answer = director.do("add_npc", name=key, count=2, key=key)
    assert answer.status_code == 204, answer.text


def whole_commands(site):
    """The keys that are in the log, having checked that each has all of its rows and no more."""
    keys = [key for (key,) in site.sql("SELECT key FROM campaigns_event") if key.startswith("Ex")]
    characters = "SELECT name FROM characters_character"
    cast = f"{characters} WHERE id IN (SELECT character_id FROM campaigns_castmember)"
    for query in (characters, cast):
        names = (name.split()[0] for (name,) in site.sql(query) if name.startswith("Ex-"))
        assert Counter(names) == dict.fromkeys(keys, 2)
    assert len(keys) == len(set(keys))
    logged = "SELECT campaign_id, count(*) FROM campaigns_event GROUP BY 1 ORDER BY 1"
    counted = "SELECT id, sequence FROM campaigns_campaign WHERE sequence > 0 ORDER BY 1"
    assert site.sql(logged) == site.sql(counted)
    return set(keys)


def test_twenty_kills_lose_nothing_acknowledged_and_leave_nothing_half_done(site, server):
    acknowledged, moments, numbers = set(), random.Random(9), count()

    def write_until_cut_off(director):
        while True:
            try:
                add_a_pair(director, key := f"Ex-{next(numbers)}x")
            except httpx.TransportError:
                return key
            acknowledged.add(key)

    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        tabs = [stack.enter_context(Sitter(server.seat_links["Director"])) for _ in range(3)]
        for _ in range(20):
            before = len(acknowledged)
            writers = [pool.submit(write_until_cut_off, tab) for tab in tabs]
            while len(acknowledged) == before and not any(each.done() for each in writers):
                time.sleep(0.005)
            time.sleep(moments.uniform(0, 0.15))
            assert server.stop(signal.SIGKILL) == -signal.SIGKILL
            in_doubt = {writer.result() for writer in writers}
            server.start()
            assert acknowledged <= whole_commands(site) <= acknowledged | in_doubt
            for key in in_doubt:
                add_a_pair(tabs[0], key)
            acknowledged |= in_doubt
            assert whole_commands(site) == acknowledged
    if "DATABASE_URL" not in site.variables:
        assert site.sql("PRAGMA integrity_check") == [("ok",)]


def test_twenty_writers_at_once_are_all_served(site, server):
    def write(number):
        with Sitter(server.seat_links["Director"]) as director:  # Signing in writes too.
            for turn in range(3):
                add_a_pair(director, f"Ex-{number}-{turn}x")
                assert director.do("say", text="All at once").status_code == 204
                assert director.do("fate").status_code == 204

    with ThreadPoolExecutor(21) as pool:
        backup = pool.submit(site.back_up)
        list(pool.map(write, range(20)))
        backup.result()
    assert len(whole_commands(site)) == 60
    assert server.errors == ""

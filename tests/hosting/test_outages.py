"""A database that goes away, and a browser that stops reading."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from tests.support.postgres import free_port
from tests.support.sites import Site, Sitter
from tests.support.streams import following, unbroken, until

pytestmark = pytest.mark.hosting

ANOTHER_TABLE = """
from campaigns.tables.seats.links import issue_link
from rules.rulesets import RulesetKey
from campaigns.demo.troupe import Troupe
print(issue_link(Troupe("Next door", RulesetKey.D20).director))
"""


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    return Site(tmp_path_factory.mktemp("outages"), DATABASE_URL=postgres.migrated_database())


@pytest.fixture(scope="module")
def server(site):
    with site.server("--demo") as running:
        yield running


@pytest.fixture
def ana(server):
    with Sitter(server.seat_links["Ana"]) as sitter:
        yield sitter


@pytest.fixture(scope="module")
def neighbour(site, server):
    token = site.run("shell", "--no-imports", "-c", ANOTHER_TABLE).strip()
    with Sitter(f"{server.url}/seat/{token}/") as sitter:
        yield sitter


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["shutdown", "crash"])
def test_a_database_restart_is_explained_and_play_goes_on(postgres, server, ana, how):
    lost = {"text": f"Into the void {how}.", "key": f"void-{how}"}
    with following(ana, ana.table) as before:
        ana.do("say", text="All is well.").raise_for_status()
        before.gets("All is well.")
        postgres.stop(how)
        try:
            page = ana.get(ana.table, headers={"Accept": "text/html"})
            others = [f"{ana.table}stream/", f"{server.url}/health/", server.seat_links["Ana"]]
            for answer in (page, ana.do("say", **lost), *map(ana.get, others)):
                assert answer.status_code == 503
                assert "database is not answering" in answer.text
        finally:
            postgres.start()
    assert ana.get(f"{server.url}/health/").text == "ok\n"
    for _ in range(2):
        ana.do("say", **lost).raise_for_status()
    with following(ana, ana.table, after=before.ids[-1]) as after:
        ana.do("say", text="And on we go.").raise_for_status()
        after.gets("And on we go.")
    assert len(after.ids) == 2
    assert unbroken(before.ids + after.ids)
    until(lambda: "The database is back" in server.errors)
    assert "Traceback" not in server.errors
    assert server.seat_links["Ana"].split("/")[-2] not in server.errors


def test_a_crash_amid_commands_loses_none_and_doubles_none(postgres, site, server, ana):
    def insist(number):
        def accepted():
            status = ana.do("say", text="Again.", key=f"storm-{number}").status_code
            assert status in (204, 503)
            return status == 204

        until(accepted)

    stored = "SELECT sequence FROM campaigns_event WHERE key LIKE 'storm-%' ORDER BY sequence"
    with ThreadPoolExecutor(4) as phones:
        sent = phones.map(insist, range(60))
        until(lambda: site.sql(stored))
        postgres.restart(signal.SIGQUIT)
        list(sent)
    sequences = [sequence for (sequence,) in site.sql(stored)]
    assert len(sequences) == 60
    assert unbroken(sequences)


def test_a_table_that_stays_locked_says_so_and_holds_up_no_other(site, ana, neighbour):
    import psycopg

    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with psycopg.connect(site.variables["DATABASE_URL"]) as holder, ThreadPoolExecutor() as phones:
        holder.execute("SELECT 1 FROM campaigns_campaign WHERE demo != '' FOR UPDATE")
        stuck = phones.submit(ana.do, "say", text="Anyone?")
        until(lambda: site.sql(waiting))
        neighbour.do("say", text="We play on.").raise_for_status()
        assert not stuck.done()
        assert stuck.result().status_code == 503
    ana.do("say", text="Anyone?").raise_for_status()


def is_served(phone):
    """Whether the server still has its end open. Asking the socket would mean reading it."""
    ends = [f"0100007F:{port:04X}" for _, port in (phone.getpeername(), phone.getsockname())]
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    return any(row[1:4] == [*ends, "01"] for row in rows)


def test_a_browser_that_stops_reading_delays_nobody_and_is_dropped(server, ana, neighbour):
    cookies = "; ".join(f"{name}={value}" for name, value in ana.cookies.items())
    path = httpx.URL(ana.table).path
    with (
        socket.socket() as phone,
        following(ana, ana.table) as same_table,
        following(neighbour, neighbour.table) as next_door,
    ):
        # A phone's small buffers, which loopback's would take megabytes to fill.
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        phone.connect(("127.0.0.1", server.port))
        request = f"GET {path}stream/ HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n"
        phone.sendall(request.encode())
        assert phone.recv(12) == b"HTTP/1.1 200"
        for n in range(40):
            ana.do("say", text=f"Speech {n}. " + "&" * 1900).raise_for_status()
            same_table.gets(f"Speech {n}.")
        neighbour.do("say", text="Quiet in here.").raise_for_status()
        next_door.gets("Quiet in here.")
        assert is_served(phone)
        until(lambda: not is_served(phone))
        ana.do("say", text="Still here.").raise_for_status()
        same_table.gets("Still here.")
    with following(ana, ana.table, after=same_table.ids[0] - 1) as resumed:
        resumed.gets("Still here.")
    assert resumed.ids == same_table.ids


def test_a_database_that_cannot_be_used_is_explained_without_its_password(postgres, tmp_path):
    postgres.query("CREATE DATABASE narrow ENCODING 'LATIN1' TEMPLATE template0")
    for url, reason in {
        f"postgres://me:hunter2@127.0.0.1:{free_port()}/x": "PostgreSQL is running",
        postgres.url("absent"): 'database "absent" does not exist',
        postgres.url("narrow"): "stores text as LATIN1",
    }.items():
        said = Site(tmp_path, DATABASE_URL=url).refuses("serve", "--port", "0")
        assert reason in said
        assert "hunter2" not in said

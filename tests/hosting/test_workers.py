"""Several processes on one PostgreSQL database."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.screens import code_on
from tests.support.server import Server, Visitor
from tests.support.sites import Site, Sitter
from tests.support.streams import following, unbroken, until

pytestmark = pytest.mark.hosting

RENAME = """
from rules.models.d20 import Equipment
from rules.signals import announce_change
bow = Equipment.objects.get(pk={pk})
bow.name = "{name}"
bow.save()
announce_change(bow.pack)
"""
LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN %'"


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    return Site(tmp_path_factory.mktemp("workers"), DATABASE_URL=postgres.migrated_database())


@pytest.fixture(scope="module")
def server(site):
    with site.server("--demo", "--workers", "2") as running:
        yield running


def workers(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    # The other child is multiprocessing's resource tracker.
    return [int(each) for each in children if "spawn_main" in command_of(each)]


def command_of(pid):
    with suppress(OSError):  # It has just ended.
        return Path(f"/proc/{pid}/cmdline").read_text()
    return ""


@contextmanager
def frozen(pid):
    """Meanwhile the other worker takes every new connection."""
    os.kill(pid, signal.SIGSTOP)
    try:
        until(lambda: ") T " in Path(f"/proc/{pid}/stat").read_text())
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.fixture
def sit(server):
    """`sit("Ana")`. No connection is reused, so that `frozen` decides who answers."""
    with ExitStack() as stack:

        def sit(name):
            limits = httpx.Limits(max_keepalive_connections=0)
            return stack.enter_context(Sitter(server.seat_links[name], limits=limits))

        yield sit


@pytest.fixture
def follow(server):
    """`follow(sitter, worker)`: a stream that worker 0 or 1 holds."""
    with ExitStack() as stack:

        def follow(sitter, worker, **query):
            with frozen(workers(server)[1 - worker]):
                return stack.enter_context(following(sitter, sitter.table, **query))

        yield follow


def one(site, sql):
    ((value,),) = site.sql(sql)
    return value


def test_a_tv_is_joined_and_sent_away_through_the_other_worker(server, sit, follow):
    director, first = sit("Director"), workers(server)[0]
    with Visitor(limits=httpx.Limits(max_keepalive_connections=0)) as tv:
        with frozen(workers(server)[1]):
            code, tv.table = code_on(tv.get(f"{server.url}/tv").text), director.table
        with frozen(first):
            page = director.submit(f"{director.table}screens/", code=code).text
        stream = follow(tv, 0)
        away = server.url + re.search(r'formaction="([^"]*/away/)"', page)[1]
        with frozen(first):
            director.post(away, headers={"X-CSRFToken": director.cookies["csrftoken"]})
        stream.gets("event: reload")
        assert stream.heartbeats == 0


def test_seats_split_across_two_workers_see_one_story_and_keep_their_secrets(sit, follow):
    director, ana, ben, cy = map(sit, ("Director", "Ana", "Ben", "Cy"))
    streams = [follow(each, n % 2) for n, each in enumerate((director, ana, ben, cy))]
    for n in range(8):
        ana.do("say", text=f"Line {n}.").raise_for_status()
        for stream in streams:
            stream.gets(f"Line {n}.")
    for stream in streams:
        assert stream.ids == streams[0].ids
        assert unbroken(stream.ids)
        assert stream.heartbeats < 3, "The lines came by heartbeat, not by notice."
    director.do("fate", question="The ferryman?", secret="on").raise_for_status()
    ben.do("say", text="Onward.").raise_for_status()
    for stream in streams:
        stream.gets("Onward.")
    assert ["The ferryman?" in each.text for each in streams] == [True, False, False, False]


def test_commands_on_one_table_take_turns(site, sit, follow):
    director = sit("Director")
    streams = [follow(director, worker) for worker in (0, 1)]
    where = "FROM characters_character WHERE name = 'Bryn'"
    bryn = one(
        site, f"SELECT id FROM campaigns_castmember WHERE character_id = (SELECT id {where})"
    )
    before = one(site, f"SELECT scales {where}")

    def award(number):
        # Each key is sent twice at once, as by a phone that gave up waiting.
        return director.do("award_scales", members=bryn, scales=1, key=f"award-{number // 2}")

    with ThreadPoolExecutor(10) as phones:
        assert {each.status_code for each in phones.map(award, range(60))} == {204}
        assert one(site, f"SELECT scales {where}") == before + 30
        last = one(site, "SELECT max(sequence) FROM campaigns_event WHERE key LIKE 'award-%'")
        undos = phones.map(lambda _: director.do("undo", sequence=last), range(10))
        assert sorted(each.status_code for each in undos) == [204] + [409] * 9
    assert one(site, f"SELECT scales {where}") == before + 29
    for stream in streams:
        stream.gets(f"id: {last + 1}\n")
        assert stream.ids == list(range(last - 29, last + 2))
    connections = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'proscenium'"
    assert one(site, connections) <= 2 * 11 + 2  # The worker for tasks, and their process.


def test_a_pack_changed_elsewhere_reaches_sheets_even_if_the_notice_is_lost(
    site, server, sit, follow
):
    ben = sit("Ben")
    bryn = one(
        site,
        "SELECT m.id FROM campaigns_castmember m JOIN characters_character c "
        "ON c.id = m.character_id WHERE c.name = 'Bryn'",
    )
    bow = one(site, "SELECT id FROM rules_equipment WHERE name = 'Bow'")
    sheets = [follow(ben, worker, page="sheet", subject=bryn) for worker in (0, 1)]
    site.run("shell", "--no-imports", "-c", RENAME.format(pk=bow, name="Yew Bow"))
    for sheet in sheets:
        sheet.gets("Yew Bow")

    first, second = workers(server)
    with frozen(first), frozen(second):
        assert len(site.sql(f"SELECT pg_terminate_backend(pid, 60000) {LISTENERS}")) == 2
        site.run("shell", "--no-imports", "-c", RENAME.format(pk=bow, name="Elm Bow"))
    for sheet in sheets:
        sheet.gets("Elm Bow")


def test_a_worker_that_stopped_listening_catches_up_without_a_gap(site, server, sit, follow):
    ana = sit("Ana")
    stream = follow(ana, 1)
    ana.do("say", text="Before.").raise_for_status()
    stream.gets("Before.")
    with frozen(workers(server)[1]):
        assert len(site.sql(f"SELECT pg_terminate_backend(pid, 60000) {LISTENERS}")) == 2
        for n in range(5):
            ana.do("say", text=f"Unheard {n}.").raise_for_status()
    stream.gets("Unheard 4.")
    until(lambda: one(site, f"SELECT count(*) {LISTENERS}") == 2)
    ana.do("say", text="After.").raise_for_status()
    stream.gets("After.")
    assert unbroken(stream.ids)
    assert len(stream.ids) == 7
    assert "Lost the database" in server.errors


def test_a_dead_worker_is_replaced_and_its_seats_resume(server, sit, follow):
    ana = sit("Ana")
    cut, kept = follow(ana, 0), follow(ana, 1)
    ana.do("say", text="Before the fall.").raise_for_status()
    cut.gets("Before the fall.")
    os.kill(dead := workers(server)[0], signal.SIGKILL)
    with pytest.raises(httpx.TransportError):
        cut.ends()
    ana.do("say", text="After the fall.").raise_for_status()
    until(lambda: len(set(workers(server)) - {dead}) == 2)
    resumed = follow(ana, 1, after=cut.ids[-1])
    for stream in (kept, resumed):
        stream.gets("After the fall.")
    assert cut.ids + resumed.ids == kept.ids
    assert f"Worker {dead} ended" in server.errors


def test_a_seat_removed_at_one_serve_loses_its_stream_at_another(site, server, sit, tmp_path):
    director, cy = sit("Director"), sit("Cy")
    seat = one(site, "SELECT id FROM campaigns_seat WHERE name = 'Cy' ORDER BY id LIMIT 1")
    with Server(tmp_path, PROSCENIUM_DATA_DIR=str(site.data), **site.variables) as other:
        table = cy.table.replace(server.url, other.url)
        with following(cy, table) as stream:
            director.do("say", text="Farewell, Cy.").raise_for_status()
            stream.gets("Farewell, Cy.")
            token = {"csrfmiddlewaretoken": director.cookies["csrftoken"]}
            director.post(f"{director.table}seats/{seat}/remove/", data=token).raise_for_status()
            director.do("say", text="Now that Cy has gone.").raise_for_status()
            stream.ends()
        assert stream.text.endswith("event: reload\ndata:\n\n")
        assert "has gone" not in stream.text
        assert cy.get(table).status_code == 404
        assert other.errors == ""


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL, signal.SIGHUP])
def test_workers_end_with_their_serve(site, server, tmp_path, how):
    shared = {"PROSCENIUM_DATA_DIR": str(site.data), **site.variables}
    with Server(tmp_path, "--workers", "2", **shared) as other:
        children = [Path(f"/proc/{pid}/fd") for pid in workers(other)]
        assert len(children) == 2
        assert other.stop(how) == (0 if how == signal.SIGTERM else -how)
        until(lambda: not any(os.path.lexists(each / "1") for each in children))
        assert other.errors == ""


def test_a_frozen_worker_does_not_keep_its_serve_from_stopping(site, server, tmp_path):
    shared = {"PROSCENIUM_DATA_DIR": str(site.data), **site.variables}
    with Server(tmp_path, "--workers", "2", **shared) as other:
        os.kill(stuck := workers(other)[0], signal.SIGSTOP)
        assert other.stop(signal.SIGTERM) == 0
        assert not Path(f"/proc/{stuck}").exists()
        assert other.errors == ""


def test_a_worker_that_cannot_start_ends_its_serve(site, server, tmp_path):
    (tmp_path / "a2wsgi.py").write_text("raise RuntimeError('A broken install')")
    shared = {"PROSCENIUM_DATA_DIR": str(site.data), **site.variables}
    other = Server(tmp_path, "--workers", "2", PYTHONPATH=str(tmp_path), **shared)
    with pytest.raises(AssertionError, match="A broken install"):
        other.start()
    assert other.process.returncode == 1


def test_two_first_starts_at_once_make_one_site(postgres, tmp_path):
    site = Site(tmp_path, DATABASE_URL=postgres.new_database())
    shared = {"PROSCENIUM_DATA_DIR": str(site.data), **site.variables}
    servers = [
        Server(Site(tmp_path / name).folder, "--demo", from_nothing=True, **shared) for name in "ab"
    ]
    with ExitStack() as stack, ThreadPoolExecutor() as starts:
        list(starts.map(stack.enter_context, servers))
        first, second = (re.findall(r"/seat/\S+", each.output) for each in servers)
        assert first == second != []
        assert [each.errors for each in servers] == ["", ""]

"""The worker of a real `serve`, and the backups that it makes."""

import os
import re
import signal
from pathlib import Path

import pytest

from tests.support.server import Visitor
from tests.support.sites import Site, Sitter, rows_in
from tests.support.streams import until

pytestmark = pytest.mark.hosting

ROOT = Path(__file__).parents[2]
TASKS = "FROM django_tasks_database_dbtaskresult"


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    site = Site(tmp_path, PROSCENIUM_BACKUP_DIR=str(tmp_path / "disk"), PYTHONPATH=str(ROOT))
    site.flags = ()
    if request.param == "postgresql":
        site.variables["DATABASE_URL"] = request.getfixturevalue("postgres").migrated_database()
        site.flags = ("--workers", "2")
    return site


def test_a_wrap_up_fails_on_a_bad_folder_and_the_next_backup_downloads_and_restores(site, tmp_path):
    (disk := tmp_path / "disk").write_text("in the way")
    with site.server("--demo", *site.flags) as server, Visitor() as owner:
        owner.make_account(server.owner_link)
        with Sitter(server.seat_links["Director"]) as director:
            director.do("open_session")
            director.do("close_session", title="The last act").raise_for_status()
        until(lambda: str(disk) in owner.get(server.url).text)
        disk.unlink()
        owner.submit(page := f"{server.url}/backups/")
        link = until(lambda: re.search(r'href="(/backups/[^"]+)"', owner.get(page).text))[1]
        (copy := tmp_path / "copy.zip").write_bytes(owner.get(server.url + link).content)
        assert copy.read_bytes() == (disk / Path(link).name).read_bytes()
        assert "back_up_if_changed" in server.errors
        assert "Traceback" not in server.errors
    assert "The last act" in {row["title"] for row in rows_in(copy, "campaigns.gamesession")}
    site.run("restore", copy, "--replace")
    assert site.sql(f"SELECT count(*) {TASKS}") == [(0,)]
    assert (disk / Path(link).name).exists()


def has_ended(pid):
    return not os.path.lexists(f"/proc/{pid}/fd/1")


def test_a_task_ends_with_its_serve_and_runs_again_at_the_next_start(site, tmp_path):
    gate, pids = tmp_path / "gate", tmp_path / "gate.pids"
    pids.touch()

    def process(number):
        return int(until(lambda: pids.read_text().split()[number:])[0])

    with site.server(*site.flags) as server:
        script = f"from tests.support.tasks import wait_for; wait_for.enqueue({str(gate)!r})"
        site.run("shell", "--no-imports", "-c", script)
        os.kill(first := process(0), signal.SIGINT)  # A terminal sends Ctrl-C to every process.
        assert server.stop(signal.SIGINT) == 0
        until(lambda: has_ended(first))
        assert server.errors == ""

        server.start()
        second = process(1)
        server.stop(signal.SIGKILL)
        until(lambda: has_ended(second))

        gate.touch()
        server.start()
        status = f"SELECT status {TASKS} WHERE task_path LIKE 'tests.%'"
        until(lambda: site.sql(status) == [("SUCCESSFUL",)])
        until(lambda: has_ended(process(2)))
        assert (len(pids.read_text().split()), server.errors) == (3, "")

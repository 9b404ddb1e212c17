"""A throwaway PostgreSQL cluster on loopback.

`python -m tests.support.postgres pytest` runs a command with `DATABASE_URL` set to one.
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.support.server import PATIENCE
from tests.support.sites import Site


def missing(what):
    """A developer's machine may lack a real component. CI's may not."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"This needs {what}.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """Debian keeps the server's programs off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name) or missing("PostgreSQL")


class Postgres:
    """`with Postgres() as cluster`. A restart keeps the port and the data."""

    # PostgreSQL refuses to run as root.
    ACCOUNT = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}

    def __init__(self):
        if not find_spec("psycopg"):
            missing("psycopg")
        self.initdb, self.postgres = program("initdb"), program("postgres")
        self.port, self.process = free_port(), None
        self._numbers = itertools.count(1)

    def __enter__(self):
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="proscenium-postgres-"))
        try:
            self._create()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def _create(self):
        if self.ACCOUNT:
            os.chown(self.folder, self.ACCOUNT["user"], self.ACCOUNT["group"])
        flags = "--username=postgres --auth=trust --encoding=UTF8 --locale=C --no-sync"
        # A language's order, as on most hosts. SQLite sorts by code point.
        flags += " --locale-provider=icu --icu-locale=en"
        if self._spawn(self.initdb, *flags.split()).wait(PATIENCE):
            raise AssertionError(f"initdb failed:\n{self.log}")

    def _spawn(self, executable, *arguments):
        command = [executable, "-D", "data", *arguments]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.folder, **self.ACCOUNT
            )

    def start(self):
        flags = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder, "-c", "fsync=off"]
        # Tests seldom commit, so statistics would call a full table empty, and plans scan it.
        flags += ["-c", "autovacuum=off", "-c", "jit=off"]
        self.process = self._spawn(self.postgres, *flags)
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"PostgreSQL did not start:\n{self.log}")
            time.sleep(0.05)
        return self

    def _answers(self):
        import psycopg

        try:
            return self.query("SELECT 1")
        except psycopg.OperationalError:
            return False

    def stop(self, how=signal.SIGINT):
        """SIGINT is PostgreSQL's fast shutdown, and SIGQUIT as good as a crash."""
        if self.process:
            self.process.send_signal(how)
            self.process.wait(PATIENCE)

    def restart(self, how=signal.SIGINT):
        self.stop(how)
        return self.start()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def query(self, sql, parameters=None, *, url=None):
        """The rows, if the statement has any."""
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, template="template1"):
        """The `DATABASE_URL` of an empty database."""
        name = f"proscenium_{next(self._numbers)}"
        self.query(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def migrated_database(self):
        """For a test that is not about the first start."""
        return self.new_database(self._migrated)

    @cached_property
    def _migrated(self):
        self.query("CREATE DATABASE migrated")
        Site(self.folder / "site", DATABASE_URL=self.url("migrated")).run("migrate")
        return "migrated"


if __name__ == "__main__":
    with Postgres() as cluster:
        # Its socket is cheaper than loopback for so many small queries.
        url = cluster.new_database().replace("127.0.0.1", quote(str(cluster.folder), safe=""))
        variables = {**os.environ, "DATABASE_URL": url}
        sys.exit(subprocess.run(sys.argv[1:], env=variables).returncode)

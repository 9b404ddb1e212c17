"""Whole installs, driven as a host would drive them."""

import json
import shutil
import sqlite3
import subprocess
import uuid
from contextlib import closing
from zipfile import ZipFile

from tests.support.server import PATIENCE, PROGRAM, Server, Visitor, host_environment


class Site:
    """A data folder, and the variables that go with it."""

    def __init__(self, folder, **variables):
        folder.mkdir(exist_ok=True)
        self.folder, self.data, self.variables = folder, folder / "data", variables

    def copy(self, folder):
        shutil.copytree(self.data, folder / "data")
        return Site(folder, **self.variables)

    def migrated(self):
        """On SQLite, for a test that is not about the first start."""
        Server.prepared.copy_to(self.data, with_database=True)
        return self

    def server(self, *flags, **options):
        return Server(self.folder, *flags, **options, **self.variables)

    def _run(self, arguments, **options):
        environment = host_environment(self.folder, **self.variables)
        options |= {"env": environment, "cwd": self.folder, "timeout": PATIENCE}
        command = [*PROGRAM, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, **options)

    def run(self, *arguments):
        done = self._run(arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refuses(self, *arguments, **options):
        done = self._run(arguments, **options)
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def back_up(self):
        self.run("backup", file := self.folder / f"{uuid.uuid4().hex}.zip")
        return file

    def sql(self, statement):
        """Straight to the database, so that nothing of the backup's own code is trusted."""
        if url := self.variables.get("DATABASE_URL"):
            import psycopg

            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(self.data / "proscenium.sqlite3", isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def files(self):
        found = [self.data / "secret-key", *(self.data / "pictures").rglob("*")]
        return {each.relative_to(self.data): each.read_bytes() for each in found if each.is_file()}

    def everything(self):
        """Every file, row and counter of a site on SQLite, but for the tasks, which come and go."""
        names = self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = {name: set(self.sql(f'SELECT * FROM "{name}"')) for (name,) in names}
        tables.pop("django_tasks_database_dbtaskresult", None)
        tables["django_migrations"] = {row[1:3] for row in tables["django_migrations"]}
        counters = tables["sqlite_sequence"]
        tables["sqlite_sequence"] = {(a, n) for a, n in counters if n and a != "django_migrations"}
        return tables | self.files()


class Sitter(Visitor):
    """A script in a seat."""

    def __init__(self, link, **options):
        super().__init__(**options)
        self.link = link

    def __enter__(self):
        self.table = str(super().__enter__().submit(self.link).url)
        return self

    def do(self, command, /, files=None, **data):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self.post(f"{self.table}do/{command}/", data=data, files=files, headers=headers)


def members(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_in(backup, label):
    with ZipFile(backup) as archive:
        columns = json.loads(archive.read("manifest.json"))["tables"][label]["columns"]
        lines = archive.read(f"tables/{label}.jsonl").splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]

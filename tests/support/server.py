"""The real `proscenium serve`, as a subprocess on a free port."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx

SEAT_LINE = re.compile(r"^ *(\S.*?)  +(\S.*?)  +(http\S+)$", re.MULTILINE)
PATIENCE = 300
PROGRAM = (sys.executable, "-m", "proscenium")
PASSWORD = "lantern road at dusk"


def host_environment(folder, **variables):
    """What a host's shell would have: none of this test run's own settings."""
    ours = ("DJANGO_", "PROSCENIUM_", "DATABASE_URL", "PYTHONUNBUFFERED", "PYTHONDONTWRITE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**kept, "PROSCENIUM_DATA_DIR": str(folder / "data"), **variables}


class Server:
    """`with Server(tmp_path, "--demo") as server`. A restart keeps the port and the data.

    Under pytest a new data folder begins as a copy of a prepared one, unless `from_nothing`.
    """

    prepared = None

    def __init__(self, folder, *flags, program=PROGRAM, port=0, from_nothing=False, **variables):
        self.folder, self.command = folder, [*program, "serve", *flags]
        self.environment = host_environment(folder, **variables)
        self.port, self.from_nothing = port, from_nothing

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        data = Path(self.environment["PROSCENIUM_DATA_DIR"])
        if self.prepared and not (self.from_nothing or data.exists()):
            self.prepared.copy_to(data, with_database=not self.environment.get("DATABASE_URL"))
        command = [*self.command, "--port", str(self.port)]
        with (self.folder / "out").open("w") as out, (self.folder / "err").open("w") as err:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=err, env=self.environment, cwd=self.folder
            )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise AssertionError(f"serve did not start:\n{self.output}{self.errors}")
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)/", self.output)[1])
        return self

    def stop(self, how=signal.SIGINT):
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def restart(self):
        self.stop()
        return self.start()

    @property
    def output(self):
        return (self.folder / "out").read_text()

    @property
    def errors(self):
        return (self.folder / "err").read_text()

    @property
    def url(self):
        """With no trailing slash."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def owner_link(self):
        """None once a start has found an owner."""
        found = re.search(r"owner's account.*\n +(http\S+)", self.output)
        return found and found[1]

    @property
    def demos(self):
        """{campaign: {seat: link}}"""
        demos = {}
        for campaign, seat, link in SEAT_LINE.findall(self.output):
            demos.setdefault(campaign, {})[seat] = link
        return demos

    @property
    def seat_links(self):
        """{seat: link} for the first demo campaign, `Director` first."""
        return next(iter(self.demos.values()))


class Visitor(httpx.Client):
    """A browser without scripts."""

    def __init__(self, **options):
        super().__init__(follow_redirects=True, trust_env=False, timeout=PATIENCE, **options)

    def submit(self, url, **fields):
        """Open a page and send its form."""
        token = re.search(r'"X-CSRFToken": "(\w+)"', self.get(url).text)[1]
        return self.post(url, data={"csrfmiddlewaretoken": token, **fields}).raise_for_status()

    def make_account(self, link, name="Olive"):
        page = self.submit(link, username=name, password1=PASSWORD, password2=PASSWORD)
        assert f"Welcome, {name}" in page.text
        return page

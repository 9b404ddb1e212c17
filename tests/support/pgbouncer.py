"""A throwaway PgBouncer on loopback, in front of a throwaway cluster."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.support.postgres import free_port, missing
from tests.support.server import PATIENCE
from tests.support.streams import until

SETTINGS = """
[databases]
* = host=127.0.0.1 port={cluster} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = session
"""


@contextmanager
def pooled(cluster, url):
    """Gives the `DATABASE_URL` that reaches `url` through the pooler."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    port, settings = free_port(), cluster.folder / "pgbouncer.ini"
    settings.write_text(SETTINGS.format(cluster=cluster.port, port=port))
    process = subprocess.Popen([program or missing("PgBouncer"), settings], **cluster.ACCOUNT)

    def answers():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(answers)
        yield url.replace(f":{cluster.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait(PATIENCE)

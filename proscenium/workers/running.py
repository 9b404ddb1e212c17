"""Runs uvicorn in this process, or in several under its supervisor."""

import logging
import math
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from functools import partial

import uvicorn
from django.core.management import CommandError
from django.db import connection
from uvicorn.supervisors.multiprocess import SIGNALS, Multiprocess

from proscenium.serving.lan import Networks
from proscenium.workers import worker
from proscenium.workers.connections import Connection

logger = logging.getLogger(__name__)

# Seconds. A worker that is only starting, or on a busy machine, must not be taken for frozen.
REPLACE_FROZEN_AFTER = 30
KILL_AFTER = worker.EXIT_AFTER + 0.2


def check_workers(count: int) -> None:
    if count < 1:
        raise CommandError("--workers must be at least 1.")
    if count > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "More than one worker needs PostgreSQL: SQLite cannot tell one process of another's "
            "rolls, so Players would see them late. Set DATABASE_URL, or leave out --workers."
        )
    if count > 1 and sys.platform == "win32":
        raise CommandError("--workers is not for Windows. Start one `serve` for each instead.")


def serve(
    listener: socket.socket, *, count: int, networks: Networks | None, on_ready: Callable[[], None]
) -> None:
    """Serves until Ctrl-C or SIGTERM, and then exits."""
    connection.close()
    for each in worker.STOP_SIGNALS:
        signal.signal(each, lambda *_: sys.exit())
    if count == 1:
        uvicorn.Server(config(partial(worker.start, on_ready))).run([listener])
    else:
        start = partial(worker.start, networks.follow if networks else None)
        Supervisor(config(start, count), listener, on_ready).run()


def config(start: Callable[[], object], workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        start,
        factory=True,
        workers=workers,
        timeout_worker_healthcheck=REPLACE_FROZEN_AFTER,
        http=Connection,
        callback_notify=worker.every_second,
        timeout_notify=0,
        # Links hold secrets, and an access log would show who pressed Pause.
        access_log=False,
        log_config=None,
        lifespan="off",
        # The default on Windows closes the listener for good when one caller hangs up early:
        # https://github.com/python/cpython/issues/93821
        loop="asyncio:SelectorEventLoop",
        ws="none",
        server_header=False,
    )


class Supervisor(Multiprocess):
    """uvicorn starts and replaces the workers. This tells the host of it, and stops promptly."""

    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        handlers = {each: signal.getsignal(each) for each in SIGNALS}
        super().__init__(config, [listener])
        # Restore our signal handlers. uvicorn's restart workers on SIGHUP, and wait for frozen
        # ones.
        for each, handler in handlers.items():
            signal.signal(each, handler)
        self._on_ready = on_ready

    def init_processes(self) -> None:
        super().init_processes()
        if not all(each.wait_until_ready(math.inf) for each in self.processes):
            raise CommandError("A worker could not start. Its error is above.")
        self._on_ready()

    def keep_subprocess_alive(self) -> None:
        before = set(self.processes)
        super().keep_subprocess_alive()
        for dead in before - set(self.processes):
            logger.warning(
                "Worker %s ended with status %s. Starting another.", dead.pid, dead.exitcode
            )

    def run(self) -> None:
        try:
            super().run()
        finally:
            self.terminate_all()
            deadline = time.monotonic() + KILL_AFTER
            for child in multiprocessing.active_children():
                child.join(max(0, deadline - time.monotonic()))
                child.kill()

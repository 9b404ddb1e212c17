"""Several server processes on one socket. This one only starts, replaces and stops them."""

import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.core.management import CommandError
from django.db import connection

from proscenium.serving import lan
from proscenium.serving.server import EXIT_AFTER, Server

logger = logging.getLogger(__name__)

# A worker that dies as it starts must not be replaced in a tight loop.
REPLACE_AFTER = 0.5
KILL_AFTER = EXIT_AFTER + 0.2


def check_workers(count: int) -> None:
    if count < 1:
        raise CommandError("--workers must be at least 1.")
    if count > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "More than one worker needs PostgreSQL: SQLite cannot tell one process of another's "
            "rolls, so Players would see them late. Set DATABASE_URL, or leave out --workers."
        )
    if count > 1 and not hasattr(os, "fork"):
        raise CommandError("This system cannot fork workers. Start one `serve` for each instead.")


def serve(listener: socket.socket, *, count: int, on_ready: Callable[[], None]) -> None:
    """Returns once a signal has stopped every worker."""
    connection.close()  # Two processes must never share it.
    if count == 1:
        Server(on_ready=on_ready).run([listener])
    else:
        Supervisor(listener).run(count, on_ready)


class Supervisor:
    def __init__(self, listener: socket.socket) -> None:
        self._listener = listener
        # Forked, so that they share this process's memory and whatever `--lan` set.
        self._context = multiprocessing.get_context("fork")
        self._workers: list[BaseProcess] = []
        self._stopping = False

    def run(self, count: int, on_ready: Callable[[], None]) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: setattr(self, "_stopping", True))
        try:
            self._start(count)
            if not self._stopping:
                on_ready()
            while not self._stopping:
                self._replace_the_dead()
                if lan.networks and lan.networks.due:
                    lan.networks.look()
        finally:
            self._stop()

    def _start(self, count: int) -> None:
        readiness, ready = self._context.Pipe(duplex=False)
        for _ in range(count):
            self._fork(lambda: ready.send(True))
        while count and not self._stopping:
            if readiness.poll(0.05):
                count -= readiness.recv()
            elif not all(worker.is_alive() for worker in self._workers) and not self._stopping:
                raise CommandError("A worker could not start. Its error is above.")

    def _fork(self, on_ready: Callable[[], None] = lambda: None) -> None:
        server = Server(on_ready=on_ready, parent=os.getpid())
        worker = self._context.Process(target=server.run, args=([self._listener],))
        worker.start()
        self._workers.append(worker)

    def _replace_the_dead(self) -> None:
        if not wait([worker.sentinel for worker in self._workers], timeout=0.05):
            return
        time.sleep(REPLACE_AFTER)
        for worker in list(self._workers):
            if not (worker.is_alive() or self._stopping):
                logger.warning(
                    "Worker %s ended with status %s. Starting another.", worker.pid, worker.exitcode
                )
                self._workers.remove(worker)
                self._fork()

    def _stop(self) -> None:
        deadline = time.monotonic() + KILL_AFTER
        for worker in self._workers:
            worker.terminate()
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()
            worker.join()

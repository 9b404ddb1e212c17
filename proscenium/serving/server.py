"""uvicorn on a socket of our own, stopping promptly with streams open."""

import asyncio
import errno
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from django.core.management import CommandError

from campaigns.engine.live.hub import hub
from campaigns.engine.live.relay import start_listening
from proscenium.serving import lan
from proscenium.serving.crowding import CappedListener
from proscenium.serving.stalls import Stalls
from proscenium.tasks.worker import start_worker

# Seconds after a signal. Every change is one transaction, so neither can leave half of one.
DROP_CONNECTIONS_AFTER = 0.7
EXIT_AFTER = 1.5


def listen(*, port: int, lan: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535, or 0 for any free port.")
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason = f"Port {port} is taken, perhaps by another Proscenium."
        else:
            reason = f"Cannot listen on port {port}: {error.strerror}."
        raise CommandError(f"{reason} Choose another with --port.") from error
    # asyncio leaves this off for a socket that it did not make, and replies then wait on ACKs.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _allow_many_streams()
    return CappedListener(listener) if sys.platform == "win32" else listener


def _allow_many_streams() -> None:
    """Each is an open file, and the usual allowance of 1,024 is 170 tables."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Server(uvicorn.Server):
    def __init__(self, *, on_ready: Callable[[], None], parent: int | None = None) -> None:
        config = uvicorn.Config(
            "proscenium.asgi:application",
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
        super().__init__(config)
        self._on_ready, self._parent, self._stalls = on_ready, parent, Stalls()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        start_listening()
        start_worker()
        # A full collection stops every table, so it should be rare and skip the program itself.
        gc.freeze()
        gc.set_threshold(10_000)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        """uvicorn calls this ten times a second."""
        if counter % 10 == 0:
            self._stalls.sweep(each.transport for each in self.server_state.connections)
        if lan.networks and lan.networks.due:
            await asyncio.to_thread(lan.networks.look)  # Windows is slow to list its adapters.
        if self._parent and os.getppid() != self._parent:
            # An orphan would keep the port from the next start.
            self.handle_exit(0, None)
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for responses to end before any shutdown hook, and streams never do.
        hub.close()
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(DROP_CONNECTIONS_AFTER, self._drop_connections)
        # Python would wait for a busy request's thread, however long it took.
        deadline = threading.Timer(EXIT_AFTER, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

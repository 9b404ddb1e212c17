"""What a serving process does besides answering. A worker imports this before Django is set up."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from proscenium.workers import connections

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Seconds after a stop signal. Every change is one transaction, so neither leaves it half done.
DROP_CONNECTIONS_AFTER = 0.7
EXIT_AFTER = 1.5


def start(on_ready: Callable[[], None] | None) -> object:
    """Returns the application. uvicorn calls this once it has set its own signal handlers."""
    from proscenium.asgi import application  # isort: skip
    from campaigns.engine.live.hub import hub
    from campaigns.engine.live.relay import start_listening
    from proscenium.tasks.worker import start_worker

    loop = asyncio.get_running_loop()

    def stop(tell_uvicorn: Any, *signal_and_frame: Any) -> None:
        # uvicorn waits for responses to end before any shutdown hook, and streams never do.
        hub.close()
        loop.call_soon_threadsafe(loop.call_later, DROP_CONNECTIONS_AFTER, connections.drop_all)
        # Python would wait for a busy request's thread, however long it took.
        deadline = threading.Timer(EXIT_AFTER, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        tell_uvicorn(*signal_and_frame)

    for each in STOP_SIGNALS:
        signal.signal(each, partial(stop, signal.getsignal(each)))
    start_listening()
    start_worker()
    # A full garbage collection pauses every table, so make it rare, and skip what is loaded now.
    gc.freeze()
    gc.set_threshold(10_000)
    if on_ready:
        on_ready()
    return application


async def every_second() -> None:
    connections.drop_stalled()
    if (supervisor := multiprocessing.parent_process()) and not supervisor.is_alive():
        # Left running, this worker would keep the port from the next start.
        signal.raise_signal(signal.SIGTERM)

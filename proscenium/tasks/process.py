"""Where the tasks' process begins. It is imported before Django is set up."""

import logging
import multiprocessing
import os
import signal
import sys
import threading

import django

logger = logging.getLogger(__name__)


def main() -> None:
    # Ctrl-C reaches this process too, and would mark its task as failed instead of unfinished.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    django.setup()
    from proscenium.tasks.running import run_waiting

    try:
        run_waiting()
    except Exception:
        logger.exception("Cannot run the waiting tasks")
        sys.exit(1)


def _end_with_the_server() -> None:
    """Exit when the server does, even if it was killed and could not tell us."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)

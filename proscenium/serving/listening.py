"""The socket that `serve` listens on."""

import errno
import socket
import sys
from contextlib import suppress

from django.core.management import CommandError

from proscenium.serving.crowding import CappedListener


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
    """Raise the limit on open files. Each stream is one, so the usual 1,024 allows 170 tables."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

"""A listener for Windows, where the event loop stops for good if it has over 512 sockets."""

import logging
import socket
from typing import Any

logger = logging.getLogger(__name__)

# A few of the 512 are left for the listener and the event loop itself.
MOST_CONNECTIONS = 500


class CappedListener(socket.socket):
    """Hangs up on a connection too many. Its browser tries again, and the others play on."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(fileno=listener.detach())
        self._open: list[socket.socket] = []
        self._warned = False

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._open = [each for each in self._open if each.fileno() != -1]
        if len(self._open) < MOST_CONNECTIONS:
            self._open.append(connection)
            return connection, address
        connection.close()
        if not self._warned:
            self._warned = True
            logger.warning("Turning browsers away: Windows serves %s at most.", MOST_CONNECTIONS)
        raise ConnectionAbortedError  # asyncio takes this for a caller who hung up.

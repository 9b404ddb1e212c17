"""Hanging up on a client that has stopped reading, which would keep its socket for ever."""

from asyncio import WriteTransport
from collections.abc import Iterable

# Sweeps, a second apart.
PATIENCE = 30


class Stalls:
    def __init__(self) -> None:
        # For each connection with bytes waiting: how many, and for how many sweeps none have left.
        self._waiting: dict[WriteTransport, tuple[int, int]] = {}

    def sweep(self, transports: Iterable[WriteTransport]) -> None:
        before, self._waiting = self._waiting, {}
        for transport in list(transports):
            if size := transport.get_write_buffer_size():
                earlier, sweeps = before.get(transport, (0, 0))
                sweeps = 0 if size < earlier else sweeps + 1
                self._waiting[transport] = size, sweeps
                if sweeps > PATIENCE:
                    transport.abort()  # Closing would wait to send what is left.

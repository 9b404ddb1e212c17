"""Hanging up on a client that has stopped reading, which would keep its socket for ever."""

from asyncio import Transport

from uvicorn.protocols.http.auto import AutoHTTPProtocol

STALLED_AFTER_SECONDS = 30

_open: set["Connection"] = set()


class Connection(AutoHTTPProtocol):  # type: ignore[valid-type, misc]
    # How many bytes are waiting to be sent, and for how long none have left.
    unsent = stalled_seconds = 0

    def connection_made(self, transport: Transport) -> None:
        super().connection_made(transport)
        _open.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        _open.discard(self)
        super().connection_lost(error)


def drop_stalled() -> None:
    """Call once a second."""
    for each in _open:
        earlier, each.unsent = each.unsent, each.transport.get_write_buffer_size()
        is_stalled = each.unsent and each.unsent >= earlier
        each.stalled_seconds = each.stalled_seconds + 1 if is_stalled else 0
        if each.stalled_seconds > STALLED_AFTER_SECONDS:
            each.transport.abort()  # Closing would wait to send what is left.


def drop_all() -> None:
    for each in _open:
        each.transport.abort()

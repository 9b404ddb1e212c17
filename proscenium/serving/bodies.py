"""Request bodies, received before Django is given a thread to read them with."""

import asyncio
import logging
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from campaigns.engine.live.stream import App, Receive, Scope, Send
from proscenium import disk
from proscenium.refusals import NO_ROOM, Refused
from proscenium.throttle import refuse

logger = logging.getLogger(__name__)

# More than most forms. A larger body waits in a temporary file, so memory stays bounded.
READ_AHEAD = 1024 * 1024
# Seconds of silence after which a request is given up.
PATIENCE = 60.0

STALLED = Refused(408, "That request stopped", "It did not all arrive, so nothing was changed.")


def whole_bodies(app: App) -> App:
    """Receive the whole body first, so a stalled phone holds no thread and half a form never runs.

    a2wsgi takes a lost connection for the end of the body, which could drop a roll's `secret`.
    """

    async def patient(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        file = SpooledTemporaryFile(READ_AHEAD)  # noqa: SIM115 (closing fails too on a full disk)
        try:
            if replay := await _received(file, scope, receive, send):
                await app(scope, replay, send)
        finally:
            with suppress(OSError):
                file.close()

    return patient


async def _received(file: IO[bytes], scope: Scope, receive: Receive, send: Send) -> Receive | None:
    """Read the body, and return a `receive` that replays it. None if the sender left or failed."""
    try:
        if await _fill(file, receive):
            return _replay(file)
    except TimeoutError:
        await refuse(STALLED, scope, send)
    except OSError as error:
        if not disk.is_full(error):
            raise
        logger.error("Cannot take an upload. Make room on the disk of the temporary folder.")
        await refuse(NO_ROOM, scope, send)
    return None


async def _fill(file: IO[bytes], receive: Receive) -> bool:
    """Whether all of the body came before the connection was lost."""
    while True:
        async with asyncio.timeout(PATIENCE):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        file.write(message.get("body", b""))
        if not message.get("more_body", False):
            return True


def _replay(file: IO[bytes]) -> Receive:
    size = file.tell()
    file.seek(0)

    async def replay() -> Scope:
        body = file.read(READ_AHEAD)
        return {"type": "http.request", "body": body, "more_body": file.tell() < size}

    return replay

"""Large files, sent after Django has let go of its thread, and no faster than they are taken.

Django's answers are queued whole in memory, which would not do for a backup of gigabytes.
"""

import asyncio
from pathlib import Path
from typing import IO

from django.http import FileResponse, HttpRequest

from campaigns.engine.live.stream import App, Receive, Scope, Send

HANDED_OVER = "proscenium.download"
CHUNK = 256 * 1024


def attachment(request: HttpRequest, path: Path) -> FileResponse:
    """A response whose file `with_downloads` will send. Under `runserver`, Django sends it."""
    response = FileResponse(path.open("rb"), as_attachment=True)
    response["X-Accel-Buffering"] = "no"  # Or nginx copies it to its own disk.
    if scope := request.META.get("asgi.scope"):
        scope[HANDED_OVER].append(path.open("rb"))
        response.streaming_content = iter(())
    return response


def with_downloads(app: App) -> App:
    async def downloading(scope: Scope, receive: Receive, send: Send) -> None:
        files: list[IO[bytes]] = []

        async def send_with_the_file(message: Scope) -> None:
            if files and message["type"] == "http.response.body":
                await _send_file(files.pop(), receive, send)
            else:
                await send(message)

        await app({**scope, HANDED_OVER: files}, receive, send_with_the_file)

    return downloading


async def _send_file(file: IO[bytes], receive: Receive, send: Send) -> None:
    # The request has been read whole, so all that can still come is word that the browser left.
    gone = asyncio.ensure_future(receive())
    try:
        while not gone.done() and (chunk := await asyncio.to_thread(file.read, CHUNK)):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
        file.close()

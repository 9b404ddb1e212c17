"""The least that any server could do: pass each POST on to a table's streams, with no database."""

import asyncio
import socket
import sys
from collections import Counter, defaultdict

import uvicorn

# About the size of a roll's log line and changed panels.
PAYLOAD = b"x" * 3000
streams = defaultdict(list)
sequences = Counter()


async def app(scope, receive, send):
    table = scope["path"].split("/")[2]
    if scope["method"] == "GET":
        await send({"type": "http.response.start", "status": 200, "headers": []})
        streams[table].append(queue := asyncio.Queue())
        queue.put_nowait(b"data: ready\n\n")
        while True:
            await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})
    await receive()
    sequences[table] += 1
    for queue in streams[table]:
        queue.put_nowait(b"id: %d\ndata: %s\n\n" % (sequences[table], PAYLOAD))
    headers = [(b"proscenium-sequence", b"%d" % sequences[table])]
    await send({"type": "http.response.start", "status": 204, "headers": headers})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    listener = socket.socket(fileno=int(sys.argv[1]))
    uvicorn.Server(uvicorn.Config(app, log_level="critical", lifespan="off")).run([listener])

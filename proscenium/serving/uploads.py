"""Uploads, resized pictures and the World's pages have their own threads, and hold up no play."""

import re

from campaigns.engine.live.stream import App, Receive, Scope, Send
from proscenium.throttle import COMMAND

# A browser sends a blank name for a picker in which nothing was chosen.
CHOSEN_FILE = re.compile(rb'; *filename(?!="")', re.IGNORECASE)
SIZED = re.compile(rb"(^|&)w=")
# A page may be 500,000 characters, and its thread then waits while another process draws it.
WORLD = re.compile(r"/tables/[0-9]+/journal/(add-picture/)?")


def pictures_apart(app: App, *, for_pictures: App, for_sizes: App, for_world: App) -> App:
    """It must run inside `whole_bodies`, which passes a small body on as one message."""

    async def sorting(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and SIZED.search(scope["query_string"]):
            return await for_sizes(scope, receive, send)
        if scope["type"] == "http" and (world := WORLD.search(scope["path"])):
            return await (for_pictures if world[1] else for_world)(scope, receive, send)
        if scope["type"] != "http" or not COMMAND.search(scope["path"]):
            return await app(scope, receive, send)
        first = await receive()
        unread = [first]

        async def from_the_start() -> Scope:
            return unread.pop() if unread else await receive()

        has_file = first["more_body"] or CHOSEN_FILE.search(first["body"])
        await (for_pictures if has_file else app)(scope, from_the_start, send)

    return sorting

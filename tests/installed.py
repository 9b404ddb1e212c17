"""Smoke test of an installed copy: `python -m tests.installed PATH/TO/bin/proscenium`."""

import re
import sys
import tempfile
from pathlib import Path

from tests.support.server import Server, Visitor


def check(program, folder):
    with Server(folder, "--demo", program=[program]) as server, Visitor() as director:
        table = director.submit(server.seat_links["Director"])
        assert "/tables/" in table.url.path, table.url
        assets = re.findall(r'"(/static/[^"]+)"', table.text)
        assert assets
        for asset in assets:
            director.get(server.url + asset).raise_for_status()
        with director.stream("GET", f"{table.url}stream/") as stream:
            assert stream.headers["content-type"].startswith("text/event-stream")
        director.make_account(server.owner_link)
        director.get(f"{server.url}/admin/").raise_for_status()
    assert server.errors == "", server.errors


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))
    print("The installed copy serves the demo.")

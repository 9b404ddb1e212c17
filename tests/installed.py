"""Smoke test of an installed copy: `python -m tests.installed PATH/TO/bin/proscenium`."""

import re
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.server import Server, Visitor
from tests.support.sites import Sitter
from tests.support.streams import until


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
        check_other_processes(server, folder / "data")
    assert server.errors == "", server.errors


def check_other_processes(server, data):
    """Redrawing and backing up each start a Python, which must find the installed code."""
    Image.new("RGB", (40, 30), "teal").save(picture := BytesIO(), "PNG")
    with Sitter(server.seat_links["Director"]) as director:
        files = {"picture": ("map.png", picture.getvalue())}
        director.do("add_handout", files=files, title="Map").raise_for_status()
        director.do("open_session")
        director.do("close_session", title="The last act").raise_for_status()
    until(lambda: server.errors or list(data.glob("backups/*.zip")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))
    print("The installed copy serves the demo.")

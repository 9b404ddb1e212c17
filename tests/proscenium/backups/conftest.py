from io import BytesIO

import pytest
from PIL import Image

from tests.support.sites import Site, Sitter


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The demo with a portrait, some awkward text and a deleted row. Copy it to change it."""
    site = Site(tmp_path_factory.mktemp("played"))
    with site.server("--demo") as server, Sitter(server.seat_links["Director"]) as director:
        Image.new("RGB", (8, 8), "gold").save(picture := BytesIO(), "PNG")
        ((member,),) = site.sql("SELECT min(id) FROM campaigns_castmember")
        portrait = {"picture": ("face.png", picture.getvalue())}
        director.do("set_portrait", member=member, files=portrait).raise_for_status()
        director.do("say", text='검술, Копьё, d\'armes \\ %s "\u2028" 🎲').raise_for_status()
        site.cookies, site.table = dict(director.cookies), director.table.removeprefix(server.url)
    site.sql("UPDATE sqlite_sequence SET seq = 70 WHERE name = 'campaigns_campaign'")
    site.backup = site.back_up()
    return site

"""Adding the site to a phone's home screen."""

import json
from io import BytesIO
from urllib.parse import urljoin

from PIL import Image

from tests.support.server import Server


def test_the_manifest_holds_under_a_sub_path(open_page, tmp_path):
    with Server(tmp_path, PROSCENIUM_URL="http://127.0.0.1/play") as server:
        home = f"{server.url}/play/"
        page = open_page(f"{home}accounts/sign-in/", phone=True)
        chromium = page.context.new_cdp_session(page)
        found = chromium.send("Page.getAppManifest")
        assert found["errors"] == []
        assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == home
        faults = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in faults} <= {"in-incognito"}

        icons = {
            urljoin(found["url"], each["src"]): each["sizes"]
            for each in json.loads(found["data"])["icons"]
        }
        icons[page.locator("[rel=apple-touch-icon]").evaluate("(link) => link.href")] = "192x192"
        for url, sizes in icons.items():
            assert url.startswith(home)
            width, height = Image.open(BytesIO(page.request.get(url).body())).size
            assert f"{width}x{height}" == sizes

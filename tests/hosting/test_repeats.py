"""Repeats that arrive together, on either database."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.sites import Site, Sitter

pytestmark = pytest.mark.hosting


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_simultaneous_repeats_act_once(request, tmp_path, database):
    site, flags = Site(tmp_path), ["--demo"]
    if database == "postgresql":
        site = Site(tmp_path, DATABASE_URL=request.getfixturevalue("postgres").migrated_database())
        flags += ["--workers", "2"]
    with site.server(*flags) as server, Sitter(server.seat_links["Director"]) as director:

        def four_at_once(path, files=None, **fields):
            url = f"{server.url.rstrip('/')}{path}"
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', director.get(url).text)[1]
            data = {"csrfmiddlewaretoken": token, **fields}
            sent = [director.build_request("POST", url, data=data, files=files) for _ in range(4)]
            with ThreadPoolExecutor(4) as pool:
                answers = pool.map(lambda each: director.send(each, follow_redirects=False), sent)
                [(status, end)] = {(a.status_code, a.headers.get("Location")) for a in answers}
            assert status == 302
            return director.get(f"{server.url.rstrip('/')}{end}").raise_for_status().url

        [(starter,)] = site.sql("SELECT id FROM rules_pack WHERE name = 'Low Tide'")
        four_at_once(f"/admin/rules/pack/{starter}/copy/", name="Mine")
        table = four_at_once("/", name="Twice", seat_name="Dana")
        token = {"csrfmiddlewaretoken": director.cookies["csrftoken"]}
        file = director.post(f"{table}settings/export/", data=token).raise_for_status().content
        four_at_once("/import/", files={"file": ("twice.zip", file)})
        assert site.sql("SELECT count(*) FROM rules_pack WHERE name = 'Mine'") == [(1,)]
        assert site.sql("SELECT count(*) FROM campaigns_campaign WHERE name = 'Twice'") == [(2,)]
        assert server.errors == ""

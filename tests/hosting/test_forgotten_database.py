"""`serve` without DATABASE_URL, in the data folder of a site that is on PostgreSQL."""

import pytest

from tests.support.sites import Site

pytestmark = pytest.mark.hosting


def test_no_empty_site_takes_its_place_and_going_back_is_announced(postgres, tmp_path):
    unset = Site(tmp_path)
    with Site(tmp_path, DATABASE_URL=postgres.new_database()).server(from_nothing=True):
        assert "DATABASE_URL is not set" in unset.refuses("serve", "--port", "0")
    assert (unset.data / "on-postgresql").exists()
    unset.run("migrate")
    with unset.server() as server:
        assert "Going back to SQLite" in server.output

"""Upgrading a site whose workers share PostgreSQL."""

import pytest

from tests.proscenium.backups.test_upgrades import FIRST, SECOND, hats, install
from tests.support.sites import Site, Sitter, rows_in
from tests.support.streams import following, unbroken

pytestmark = pytest.mark.hosting


def test_an_upgrade_waits_for_the_old_release_to_stop_and_seats_carry_on(postgres, tmp_path):
    site = install(Site(tmp_path, DATABASE_URL=postgres.new_database()), FIRST)
    with (
        site.server("--demo", "--workers", "2") as server,
        Sitter(server.seat_links["Ana"]) as ana,
    ):
        with following(ana, ana.table) as before:
            install(site, FIRST, SECOND)
            assert "Stop it first" in site.refuses("serve", "--port", "0")
            assert site.sql("SELECT inches FROM wardrobe_hat") == [(2,)]
            ana.do("say", text="Before the upgrade.").raise_for_status()
            before.gets("Before the upgrade.")
        events = site.sql("SELECT * FROM campaigns_event ORDER BY id")

        server.restart()
        (backup,) = site.data.glob("backups/before-upgrade-*.zip")
        assert len(rows_in(backup, "campaigns.event")) == len(events)
        assert hats(site) == [(50,)]
        assert site.sql("SELECT * FROM campaigns_event ORDER BY id") == events
        ana.do("say", text="After the upgrade.").raise_for_status()
        with following(ana, ana.table, after=before.ids[-1]) as after:
            after.gets("After the upgrade.")
        assert unbroken(before.ids + after.ids)

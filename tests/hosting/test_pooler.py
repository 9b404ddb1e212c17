"""PostgreSQL behind PgBouncer, in session mode and otherwise as it comes."""

import pytest

from tests.support.pgbouncer import pooled
from tests.support.sites import Site, Sitter
from tests.support.streams import following, until

pytestmark = pytest.mark.hosting

TWO_CONNECTIONS = """
from django.db import connection
for _ in range(2):
    with connection.cursor() as cursor:
        print(*cursor.execute("SHOW lock_timeout").fetchone())
    connection.close()
"""


def lock_timeouts(site):
    return site.run("shell", "--no-imports", "-c", TWO_CONNECTIONS).split()


@pytest.fixture
def site(postgres, tmp_path):
    with pooled(postgres, postgres.new_database()) as url:
        yield Site(tmp_path, DATABASE_URL=url)


def test_a_table_plays_and_is_backed_up_through_it(site):
    with site.server("--demo", "--workers", "2") as server:
        listeners = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN %'"
        until(lambda: len(site.sql(f"{listeners} AND datname = current_database()")) == 2)
        with Sitter(server.seat_links["Ana"]) as ana, following(ana, ana.table) as stream:
            ana.do("say", text="Through the pool.").raise_for_status()
            stream.gets("Through the pool.")
        site.back_up()
    assert server.errors == ""


def test_every_connection_through_it_gives_up_on_a_lock(site):
    assert lock_timeouts(site) == ["10s", "10s"]


def test_a_hosts_own_lock_timeout_stands(postgres, tmp_path):
    url = f"{postgres.new_database()}?options=-c%20lock_timeout%3D3s"
    assert lock_timeouts(Site(tmp_path, DATABASE_URL=url)) == ["3s", "3s"]

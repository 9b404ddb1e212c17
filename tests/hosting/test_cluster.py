import pytest

pytestmark = pytest.mark.hosting


def test_a_restart_keeps_the_address_and_the_data(postgres):
    url = postgres.new_database()
    postgres.query("CREATE TABLE kept AS SELECT 7 AS number", url=url)
    assert postgres.restart().query("SELECT number FROM kept", url=url) == [(7,)]

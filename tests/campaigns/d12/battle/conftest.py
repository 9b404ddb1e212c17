import pytest

from tests.support.battles import start


@pytest.fixture
def t(table):
    """The evening's table, in round 1 of its Battle."""
    return start(table)

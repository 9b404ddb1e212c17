import pytest

from tests.support.d12_table import D12Table


@pytest.fixture
def table(db):
    return D12Table()

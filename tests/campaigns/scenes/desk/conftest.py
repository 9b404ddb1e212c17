import pytest

from tests.support.desk import Desk
from tests.support.table import Table


@pytest.fixture
def desk(db):
    return Desk(Table())

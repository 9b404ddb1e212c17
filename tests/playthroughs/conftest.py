import pytest

from tests.support.table import Person
from tests.support.watching import Watchers


@pytest.fixture(autouse=True)
def _no_panel_goes_stale(monkeypatch):
    watchers, do = Watchers(), Person.do

    def watched(person, command, /, **data):
        event = do(person, command, **data)
        watchers.check(person.table.id)
        return event

    monkeypatch.setattr(Person, "do", watched)

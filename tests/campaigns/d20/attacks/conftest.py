import pytest

from tests.support.fights import Fight


@pytest.fixture
def fight(table, ash, bryn):
    """The Leads are In Action, with Goblin 1 in Melee with Ash."""
    fight = Fight(table, ash, bryn)
    fight.place(fight.goblin(1), ash)
    fight.end_turn()
    return fight

from tests.support import battles


def test_a_tactic_that_three_ones_would_miss_is_not_called_certain(table):
    table.gm.do("give_edge", members=table.ines, edge="advantage")
    battles.start(table)
    assert "Lunge 4 Chance 99.5% likely" in table.ana.reads()

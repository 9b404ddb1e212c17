"""Formulas at the table. The grammar is tested in tests/rules/resolvers/test_formula.py."""

import pytest

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.history.statistics.counting import counts_for
from tests.support.campaign_files import check_moves
from tests.support.table import Table, told

ROLLED = "6 (exploded) 2 1 (dropped) 5"


@pytest.mark.parametrize("ruleset", ["d20", "d12"])
def test_each_die_is_shown_and_kept(db, ruleset):
    table = Table(ruleset=ruleset)
    event = table.ana.do("roll_dice", formula="3d6!dl + 100 fire = 6 2 1 5")
    (line,) = told(event)
    assert (line.quote, line.throws[0].verdict, line.throws[0].typed) == ("fire", "113", True)
    assert ROLLED in table.ben.reads()
    assert ROLLED in table.ben.reads("history/", q="fire 113")
    assert "6 (exploded), 2, 1 (dropped), 5" in table.ben.chronicle()
    assert not counts_for(table.campaign, AUDIENCE)
    check_moves(table)


@pytest.mark.parametrize(
    "fields",
    [
        {"formula": "2d6 +"},
        {"formula": "7"},
        {"formula": "d20 stealth %%the guard is a spy%%"},
        {"formula": "2d6", "dice": "3"},
        {"formula": "2d6 = 3 7"},
        {"formula": "2d6 = 3 4", "dice": "3 4"},
    ],
)
def test_what_cannot_be_rolled_is_refused(table, fields):
    table.ana.refused("roll_dice", **fields)


@pytest.mark.parametrize(
    "sent", [("roll_dice", "formula", "d20 augury"), ("say", "text", "/roll d20 augury")]
)
def test_a_secret_roll_is_revealed_taken_back_and_redone(table, sent):
    command, field, text = sent
    event = table.ana.do(command, secret="on", **{field: text})
    assert "augury" in table.ana.reads()
    assert "augury" in table.director.reads()
    assert "augury" not in table.ben.receives()
    table.director.do("reveal", sequence=event.sequence)
    assert "augury" in table.ben.html()
    table.director.do("undo")
    table.director.do("take_back", sequence=event.sequence)
    assert "augury" not in table.ana.html() + table.ben.receives()
    table.director.do("redo")
    assert "augury" in table.ana.html()

"""How a file from an earlier release is brought up to this one's models.

Rows name their columns, so a new table, or a new column with a default, needs nothing here. Any
other change, to a column or to what a JSON value means, raises VERSION and adds a step.
Lines with no `kind` need none, since `campaigns/engine/old_lines.py` reads them wherever they are.
"""

from collections.abc import Callable, Iterator
from typing import Any

Row = dict[str, Any]
# By label. Each may be read many times, and gives its rows numbered from 1.
Tables = dict[str, Callable[[], Iterator[Row]]]

VERSION = 1
# The step under N turns the tables of version N into those of N + 1. It uses no model.
STEPS: dict[int, Callable[[Tables], Tables]] = {}


def upgraded(tables: Tables, version: int) -> Tables:
    for old in range(version, VERSION):
        tables = STEPS[old](tables)
    return tables

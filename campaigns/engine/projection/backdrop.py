"""The backdrop: all of a table's state that stays put while rolls and talk go on in front of it.

It leaves out the log, the time of the last play, and passing cards. Most Events change nothing
else, and so need not have every sheet worked out again.
"""

from typing import Any

from django.db.models import Model

from campaigns.engine.projection.cards import PASSING
from campaigns.engine.state import TableState
from campaigns.models import Card

_LEFT_OUT = ("sequence", "played_at")


def backdrop_fingerprint(state: TableState) -> int:
    """Taken from the rows, since a seat or a Pack can change with no Event to say so."""
    campaign = {name: v for name, v in _columns(state.campaign).items() if name not in _LEFT_OUT}
    rows = [row for kind in state.kinds for row in state.rows(kind) if not _is_passing(row)]
    parts = campaign, [*map(_columns, state.all_seats)], [*map(_whole, [*state.packs, *rows])]
    return hash(repr(parts))


def _is_passing(row: Model) -> bool:
    return isinstance(row, Card) and row.kind in PASSING


def _columns(row: Model) -> dict[str, Any]:
    return {name: value for name, value in vars(row).items() if name != "_state"}


def _whole(row: Model) -> list[Any]:
    """With the rows that were selected along with it, such as a cast member's Character."""
    return [_columns(row), *map(_whole, filter(None, row._state.fields_cache.values()))]

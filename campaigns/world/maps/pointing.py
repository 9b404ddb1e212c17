"""Pointing at a map. It is no command, so it leaves nothing in the log, the story or undo."""

from dataclasses import asdict, dataclass

from django import forms

from campaigns.engine.projection.viewer import AUDIENCE, Viewer
from campaigns.engine.runner.acting import off_the_record
from campaigns.engine.runner.refusals import Stale
from campaigns.engine.state import TableState
from campaigns.models import Map, Seat
from campaigns.world.maps.fields import MAP_GONE, PercentField
from campaigns.world.maps.sight import sees_map, visible_map

# Enough that none is missed when several people point between two updates of a screen.
KEPT = 5


@dataclass(frozen=True)
class Point:
    # Counted along its own list, so that a page can tell which are new.
    number: int
    who: str
    x: float
    y: float
    # If not 0, the big screen turns to it, and shows this percentage of the picture's width.
    span: float = 0


class PointForm(forms.Form):
    x = PercentField(label="Across")
    y = PercentField(label="Down")
    span = PercentField(label="Span", required=False)


def point(*, seat: Seat, map_id: int, x: float, y: float, span: float | None = None) -> None:
    with off_the_record(seat) as (campaign, seat):
        state = TableState(campaign)
        if not (row := visible_map(state, Viewer.of(seat), map_id)):
            raise Stale(MAP_GONE)
        column = "points" if sees_map(state, AUDIENCE, row) else "secret_points"
        earlier = getattr(row, column)
        number = earlier[-1]["number"] + 1 if earlier else 1
        new = Point(number, seat.name, x, y, span if span and seat.is_director else 0)
        Map.objects.filter(pk=row.pk).update(**{column: [*earlier, asdict(new)][-KEPT:]})


def points_on(viewer: Viewer, row: Map) -> tuple[tuple[str, Point], ...]:
    """Each with a key that no other on this map has."""
    lists = {"open": row.points, "secret": row.secret_points if viewer.is_director else []}
    return tuple(
        (f"{kind}-{each['number']}", Point(**each)) for kind in lists for each in lists[kind]
    )

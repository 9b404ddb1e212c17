"""Each map and pin is read with the head of its page, so the table's panels need only the state."""

from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from campaigns.engine.kinds import PUBLIC, Secret, Stored, of_table
from campaigns.engine.marks import Picture
from campaigns.engine.undo import counts
from campaigns.models import Map, Pin, ShownMap

Row = TypeVar("Row", bound=Model)


def with_pages(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.select_related("note").defer("note__text", "note__secrets")


def _maps(rows: QuerySet, table: int) -> QuerySet:
    return with_pages(of_table(rows, table))


def _pins_at_the_table(rows: QuerySet, table: int) -> QuerySet:
    """Those on the shown map, and those that lead to it."""
    shown = ShownMap.objects.filter(campaign=table)
    here = Q(map__in=shown.values("map")) | Q(note__in=shown.values("map__note"))
    return with_pages(rows.filter(here))


KINDS = [
    Stored(
        Map,
        Secret(),
        loaded=_maps,
        piecemeal=True,
        holds={"picture": Picture},
        left_behind=["points", "secret_points"],
        outside_undo=["points", "secret_points"],
    ),
    Stored(ShownMap, PUBLIC, loaded=of_table),
    Stored(
        Pin,
        Secret(shown=lambda row: row.revealed, veils=["revealed"]),
        loaded=_pins_at_the_table,
        piecemeal=True,
        carried={"x": counts.latest, "y": counts.latest},
    ),
]

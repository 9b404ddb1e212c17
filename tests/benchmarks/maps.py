"""Maps among 2,400 notes and 50 maps, against the same map among 100 notes and 5. Then 300 pins.

python -m tests.benchmarks.maps
"""

import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path

from tests.benchmarks.live import roll, set_up
from tests.benchmarks.story import compare, loads, sends
from tests.benchmarks.world import grow_world

PINS = 30
_steps = count()


def _somewhere(rows):
    return next(_steps) % 97


def _row(name):
    return lambda rows: rows[name]


async def points(table):
    return await table.post(1, f"maps/{table.table.rows['map']}/point/", x=_somewhere(None), y=5)


_PLACE = {"x": _somewhere, "y": 5}
MOVES = {
    "A called roll, with a map showing": roll,
    "The list of maps": loads(1, "maps/"),
    "A Player's map": loads(1, "maps/{map}/"),
    "The Director's map": loads(0, "maps/{map}/"),
    "A page with a map": loads(1, "journal/{page}/"),
    "A Player's table, with a map showing": loads(1, ""),
    "Pointing": points,
    "A new pin": sends(0, "add_pin", undo=True, map=_row("map"), label="Ford", now="on", **_PLACE),
    "Revealing a pin": sends(0, "reveal_pin", undo=True, pin=_row("secret")),
    "Showing another map": sends(0, "show_map", undo=True, map=_row("other")),
    "Putting it away": sends(0, "put_away_map", undo=True),
}


def with_maps(tables, *, notes, maps, pins):
    from campaigns.engine import pictures
    from campaigns.models import Map, Pin, Seat, ShownMap
    from tests.support.sheets import upload

    table = tables.in_a_scene()
    pages = grow_world(Seat.objects.filter(campaign=table.id).earliest("pk"), notes)
    picture = pictures.keep(table.id, upload(kind="WEBP").read())
    made = Map.objects.bulk_create(
        Map(campaign_id=table.id, note=page, picture=picture, width=40, height=30)
        for page in pages[: 2 * maps : 2]
    )
    first, *_ = Pin.objects.bulk_create(
        Pin(map=row, x=at % 97, y=at % 89, note=pages[(at + 7 * step) % notes], revealed=at % 3 > 0)
        for step, row in enumerate(made)
        for at in range(pins)
    )
    ShownMap.objects.create(campaign_id=table.id, map=made[0])
    rows = {"map": made[0], "other": made[1], "page": pages[0], "secret": first}
    return replace(table, rows={name: row.pk for name, row in rows.items()})


def main():
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        small = with_maps(tables, notes=100, maps=5, pins=PINS)
        large = with_maps(tables, notes=2400, maps=50, pins=PINS)
        crowded = with_maps(tables, notes=400, maps=5, pins=10 * PINS)
        print("In a larger world:")
        compare(folder, small, large, MOVES)
        print("With ten times the pins:")
        compare(folder, small, crowded, MOVES)


if __name__ == "__main__":
    main()

"""Relations and the timeline in a world of 100 pages, against the same in one of 2,400.

    python -m tests.benchmarks.relations

Each page has some four relations, and one in five has one to the hub. A quarter are dated.
"""

import asyncio
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.live import PAUSE, roll, set_up
from tests.benchmarks.story import compare, loads, sends
from tests.benchmarks.world import grow_world


def row(name):
    return lambda rows: rows[name]


def undone(seat, command, **fields):
    return sends(seat, command, undo=True, **fields)


def in_secret(command, **fields):
    """Neither it nor its undoing reaches a Player's stream."""

    async def move(table):
        seconds = await sends(0, command, unseen=True, **fields)(table)
        await asyncio.sleep(PAUSE)
        await table.do(0, "undo", unseen=True)
        return seconds

    return move


MOVES = {
    "A called roll": roll,
    "A page with its web": loads(0, "journal/{note}/"),
    "The same, for a Player": loads(1, "journal/{note}/"),
    "The hub's page": loads(0, "journal/{hub}/"),
    "All of the hub's relations": loads(1, "relations/?of=note:{hub}"),
    "Adding a relation": undone(1, "add_relation", page=row("key"), words="fears", other="Ash"),
    "Rewording one": undone(0, "edit_relation", relation=row("known"), words="fears"),
    "Revealing one": undone(0, "reveal_relation", relation=row("secret")),
    "Hiding one": in_secret("hide_relation", relation=row("known")),
    "Removing one": in_secret("remove_relation", relation=row("known")),
    "The timeline": loads(0, "timeline/"),
    "The timeline, for a Player": loads(1, "timeline/"),
    "The dialog for a Scene's date": loads(0, "do/date_scene/?scene={scene}"),
    "Adding a date": in_secret("add_date", words="Thaw", beside=row("date")),
    "Rewording a date": in_secret("edit_date", date=row("date"), words="Thaw"),
    "Moving a date": in_secret("move_date", date=row("date")),
    "Removing a date": in_secret("remove_date", date=row("date")),
    "Dating a Scene": in_secret("date_scene", scene=row("scene"), words="Thaw"),
    "Dating a page": in_secret("date_page", page=row("key"), preset="on", words="Thaw"),
}


def with_relations(table, count):
    from campaigns.models import Dated, Relation, Scene, Seat, WorldDate
    from campaigns.world.timeline.order import GAP

    notes = grow_world(Seat.objects.get(campaign=table.id, is_director=True), count)
    shared, luck = notes[::2], random.Random(1)
    hub, note, *rest = shared
    pairs = [(note, each) for each in rest[1:5]] + [(each, hub) for each in notes[4::5]]
    pairs += [luck.sample(notes[3:], 2) for _ in range(2 * count)]
    same = {"campaign_id": table.id, "words": "owes a debt to"}
    secret, known, *_ = Relation.objects.bulk_create(
        Relation(source_note=one, target_note=other, secret=at % 3 == 0, **same)
        for at, (one, other) in enumerate(pairs)
    )
    dates = WorldDate.objects.bulk_create(
        WorldDate(campaign_id=table.id, words=f"Year {n}", key=f"year {n}", position=n * GAP)
        for n in range(count // 4)
    )
    Dated.objects.bulk_create(
        Dated(date=date, note=each) for date, each in zip(dates, rest, strict=False)
    )
    scene = Scene.objects.get(campaign=table.id)
    rows = {"note": note, "hub": hub, "secret": secret, "known": known, "date": dates[3]}
    ids = {name: each.pk for name, each in rows.items()}
    return replace(table, rows=ids | {"scene": scene.pk, "key": f"note:{note.pk}"})


def main():
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        small, large = (with_relations(tables.in_a_scene(), count) for count in (100, 2400))
        compare(folder, small, large, MOVES)


if __name__ == "__main__":
    main()

"""Talk, dice, the desk, threads and clocks, at a small table and at one with ten times as much.

    python -m tests.benchmarks.story

`docs/performance.md` explains the figures.
"""

import asyncio
import tempfile
from pathlib import Path

from tests.benchmarks.live import PAUSE, floor_port, floor_post, roll, set_up, side_by_side, undone
from tests.support.server import Server

SAMPLES = 30
POST = "She turns the **ring** over, and asks what [[Wick]] would give for it. " * 140


def sends(seat, command, *, undo=False, **fields):
    """A field's value may be a function of the table's `rows`."""

    async def move(table):
        rows = table.table.rows
        sent = {name: each(rows) if callable(each) else each for name, each in fields.items()}
        seconds = await table.do(seat, command, **sent)
        return await undone(table, seconds) if undo else seconds

    return move


def loads(seat, path):
    async def move(table):
        return await table.load(seat, path.format(**table.table.rows))

    return move


async def long_post(table):
    """Each differs from the last, so that none is drawn from the cache."""
    await asyncio.sleep(PAUSE)
    return await table.do(1, "say", text=f"{len(table.sent)}. {POST}")


MOVES = {
    "A called roll": roll,
    "A Lead's line": sends(1, "say", text="It is *not* for sale.", speaker=lambda r: r["lead"]),
    "An NPC's line": sends(0, "say", text="/as Pedlar A fair price."),
    "/roll 4d6kh3": sends(1, "say", text="/roll 4d6kh3"),
    "A roll on a d100 table": sends(0, "roll_desk_table", item=lambda r: r["table"]),
    "A clue": sends(0, "reveal_clue", undo=True, item=lambda r: r["clue"]),
    "A tick": sends(0, "tick_clock", undo=True, clock=lambda r: r["clock"]),
    "A new thread": sends(1, "keep_thread", undo=True, text="Pay the ferryman", kind="debt"),
    "The Director's table": loads(0, ""),
    "A Player's table": loads(1, ""),
    "Home": loads(1, "home/"),
    "Prep": loads(0, "prep/"),
    "All threads": loads(1, "threads/"),
    "One thread": loads(1, "threads/{thread}/"),
    "A post of 10,000 characters": long_post,
}


def compare(folder, small, large, moves):
    with Server(folder) as server, floor_port() as floor:
        for title, move in moves.items():
            contenders = [(server.port, small, move), (server.port, large, move)]
            contenders.append((floor, small, floor_post))
            one, ten, base = asyncio.run(side_by_side(*contenders, samples=SAMPLES))
            print(
                f"{title}: {one * 1000:.1f} ms, {one / base:.0f}× the floor; "
                f"{ten * 1000:.1f} ms at the large table, {ten / one:.2f}×",
                flush=True,
            )


def main():
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        compare(folder, tables.with_a_story(1), tables.with_a_story(10), MOVES)


if __name__ == "__main__":
    main()

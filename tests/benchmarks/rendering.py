"""Long and costly pages, against honest ones and as another table feels them. And the editor.

    python -m tests.benchmarks.rendering [--only costly open editor]

`docs/performance.md` explains the figures.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from statistics import median

import httpx

from tests.benchmarks.live import PAUSE, roll, set_up
from tests.benchmarks.story import compare, loads
from tests.benchmarks.wire import TOKEN, Watched
from tests.benchmarks.world import WORDS, with_a_world
from tests.support.server import Server

SIZES = (20_000, 500_000)
SENTENCE = f"She turns the **ring** over, {' '.join(WORDS.split())}."
# Each is repeated until the page is full.
TEXTS = {
    "Honest prose": lambda n: f"## Day {n}\n\n{SENTENCE} [[Place {n}]] {SENTENCE}\n\n",
    "Honest Russian": lambda n: f"{n}. Она вертит **кольцо** и ждёт паром у старой башни.\n\n",
    "Opening brackets": lambda n: "[" * 100,
    "Sparse tables": lambda n: "|a" * 110 + "|\n" + "|-" * 110 + "|\n" + "a\n" * 500 + "\n",
    "Deep quotations": lambda n: ">" * 200 + "a\n",
    "Secrets to the limit": lambda n: f"{SENTENCE} {SENTENCE}\n\n> [!secret] [[Bribe {n}]]\n\n",
    "Links to the limit": lambda n: f"[[Place {n % 5000}]] ",
}


def filled(part, size):
    parts, length = [], 0
    for each in map(part, count()):
        if (length := length + len(each)) > size:
            return "".join(parts)
        parts.append(each)


def browser(port, table, seat=0):
    cookie = f"{table.cookies[seat]}; csrftoken={TOKEN}"
    headers = {"Cookie": cookie, "X-CSRFToken": TOKEN}
    address = f"http://127.0.0.1:{port}/tables/{table.id}/"
    return httpx.AsyncClient(base_url=address, headers=headers, timeout=300, trust_env=False)


async def save(writer, title, text):
    """Its address, once it has been saved and drawn."""
    fields = {"title": title, "text": text, "topic": "lore", "audience": "shared"}
    saved = await writer.post("journal/new/", files={k: (None, v) for k, v in fields.items()})
    address = f"journal/{saved.headers['Location'].split('/')[-2]}/"
    (await writer.get(address)).raise_for_status()
    return address


async def meanwhile(other, work):
    """Seconds for the work, and the longest that a line at the other table took meanwhile."""
    start, task, waits = time.perf_counter(), asyncio.create_task(work), []
    ended = []
    task.add_done_callback(lambda _: ended.append(time.perf_counter()))
    while not ended:
        waits.append(await other.do(1, "say", text="We play on."))
        await asyncio.sleep(PAUSE / 5)
    await task
    return ended[0] - start, max(waits)


async def costly(port, table, other):
    async with browser(port, table) as writer, Watched(port, other) as watched:
        await meanwhile(watched, save(writer, "Warming up", SENTENCE))
        _, usual = await meanwhile(watched, asyncio.sleep(1))
        print(f"With nothing else going on, another table waits at most {usual * 1000:.0f} ms")
        for size in SIZES:
            honest = None
            for title, part in TEXTS.items():
                seconds, wait = await meanwhile(watched, save(writer, title, filled(part, size)))
                honest = honest or seconds
                print(
                    f"{title}, {size:,}: saved and drawn in {seconds:.2f} s, "
                    f"{seconds / honest:.1f}× honest prose; "
                    f"another table waits at most {wait * 1000:.0f} ms",
                    flush=True,
                )


async def roll_beside(port, table, size):
    """The median roll, while every seat also has a page of this size open."""
    async with AsyncExitStack() as stack:
        seats = range(len(table.cookies))
        tabs = [await stack.enter_async_context(browser(port, table, seat)) for seat in seats]
        address = await save(tabs[0], "Open", filled(TEXTS["Honest prose"], size))
        query = {"page": "journal_note", "subject": address.split("/")[1]}
        for tab in tabs:
            stream = await stack.enter_async_context(tab.stream("GET", "stream/", params=query))
            await anext(chunks := stream.aiter_raw())
            stack.callback(asyncio.create_task(_drain(chunks)).cancel)
        watched = await stack.enter_async_context(Watched(port, table))
        times = []
        for _ in range(25):
            await asyncio.sleep(4 * PAUSE)
            times.append(await roll(watched))
    return median(times[5:])


async def _drain(chunks):
    async for _ in chunks:
        pass


def measure_costly(folder, tables):
    pair = tables.in_a_scene(), tables.in_a_scene()
    with Server(folder) as server:
        asyncio.run(costly(server.port, *pair))


def measure_open(folder, tables):
    pairs = [(tables.in_a_scene(), size) for size in (2_000, SIZES[-1])]
    with Server(folder) as server:
        short, long = (asyncio.run(roll_beside(server.port, *each)) for each in pairs)
    print(f"A roll beside a full page: {long * 1000:.0f} ms, {long / short:.2f}× a short one")


def posts(path, **fields):
    async def move(table):
        async with browser(table.port, table.table) as writer:
            start = time.perf_counter()
            (await writer.post(path, data=fields)).raise_for_status()
            return time.perf_counter() - start

    return move


def measure_editor(folder, tables):
    draft = {"title": "A", "text": filled(TEXTS["Honest prose"], 4000), "topic": "lore"}
    moves = {
        "Suggestions": loads(1, "link/names/?q=an&own=on"),
        "A link's card": loads(1, "link/card/?key=note:{page}"),
        "A preview": posts("journal/preview/", audience="shared", **draft),
        "Names to link": posts("journal/unlinked/", **draft),
    }
    compare(folder, with_a_world(tables, 100), with_a_world(tables, 2400), moves)


MEASURES = {"costly": measure_costly, "open": measure_open, "editor": measure_editor}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    wanted = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        for measure in wanted:
            MEASURES[measure](folder, tables)


if __name__ == "__main__":
    main()

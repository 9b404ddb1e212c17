"""An automatic backup of a small site and of one ten times its size, and rolls made during it.

python -m tests.benchmarks.backups
"""

import asyncio
import os
import tempfile
from pathlib import Path
from statistics import median

import django
from django.core.management import call_command

from tests.benchmarks.live import PAUSE, WARM_UP, roll
from tests.benchmarks.wire import Watched
from tests.support.server import Server

CAMPAIGNS = (1, 10)
EVENTS, PICTURES, PICTURE_BYTES = 10_000, 50, 200_000
RUNS, QUIET_ROLLS = 5, 20


async def rolls_until(done, table):
    seconds = []
    while not await asyncio.to_thread(done, len(seconds)):
        await asyncio.sleep(PAUSE)
        seconds.append(await roll(table))
    return seconds


async def measure(port, played):
    """Rolls with and without a backup take turns, so that the machine's moods hit both alike."""
    from proscenium.backups import automatic

    quiet, during, backups = [], [], []
    async with Watched(port, played) as table:
        await rolls_until(lambda made: made >= WARM_UP and not automatic.unfinished(), table)
        for _ in range(RUNS):
            quiet += await rolls_until(lambda made: made == QUIET_ROLLS, table)
            await asyncio.to_thread(automatic.ask_now)
            await rolls_until(lambda _: automatic.unfinished().started_at, table)
            during += await rolls_until(lambda _: not automatic.unfinished(), table)
            run = await asyncio.to_thread(automatic.last_finished)
            assert run.return_value, run.traceback
            backups.append((run.finished_at - run.started_at).total_seconds())
    return quiet, during, backups


def spread(seconds):
    return f"median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PROSCENIUM_DATA_DIR"] = str(Path(folder, "data"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "proscenium.settings"
        for name in ("DATABASE_URL", "PROSCENIUM_BACKUP_DIR"):
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        from campaigns.engine import pictures
        from proscenium.backups import backup_folder
        from tests.benchmarks.tables import with_a_long_log

        tables = []
        for size in CAMPAIGNS:
            while len(tables) < size:
                tables.append(with_a_long_log(EVENTS))
                for _ in range(PICTURES):
                    pictures.keep(tables[-1].id, os.urandom(PICTURE_BYTES))
            with Server(Path(folder)) as server:
                quiet, during, backups = asyncio.run(measure(server.port, tables[-1]))
            megabytes = backup_folder.backups()[0].size / 10**6
            print(f"{size * EVENTS:,} Events: {megabytes:.0f} MB in {median(backups):.1f} s")
            print(f"  {len(quiet)} rolls with no backup: {spread(quiet)}")
            print(f"  {len(during)} rolls during one: {spread(during)}", flush=True)


if __name__ == "__main__":
    main()

"""A real vault's import and export, against the time to parse its Markdown.

    python -m tests.benchmarks.vault [NOTES [MEGABYTES OF PICTURES]]

`docs/performance.md` explains the figures.
"""

import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

from markdown_it import MarkdownIt
from PIL import Image

from tests.benchmarks.live import set_up
from tests.benchmarks.world import pages

PARSER = MarkdownIt("js-default")


def notes_of(count):
    """Every tenth has a plugin's block, so that its links must be told from code."""
    return {
        f"{folder}/{title}.md": text + ("" if at % 10 else "\n\n```dataview\nLIST [[x]]\n```")
        for at, (title, folder, text) in enumerate(pages(count))
    }


def pictures_of(megabytes):
    """Photographs of about 2 MB."""
    files = {}
    while sum(map(len, files.values())) < megabytes * 10**6:
        grain = Image.effect_noise((1200, 800), 4 + len(files) / 100)
        shade = Image.linear_gradient("L").resize(grain.size)
        Image.merge("RGB", (grain, shade, grain.rotate(180))).save(content := BytesIO(), "PNG")
        files[f"Art/{len(files)}.png"] = content.getvalue()
    return files | {"Gallery.md": "\n".join(f"![[{name}]]" for name in files)}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def measure(tables, count, megabytes):
    from campaigns.models import Seat
    from campaigns.world.vault.storing import Storing
    from tests.support.vaults import bring_in, take_out, zipped

    seat = Seat.objects.get(campaign=tables.in_a_scene().id, is_director=True)
    director, notes = SimpleNamespace(seat=seat), notes_of(count)
    floor, _ = timed(lambda: [PARSER.parse(text) and None for text in notes.values()])
    links = sum(text.count("[[") for text in notes.values())
    print(f"Parsing {count:,} notes with {links:,} links: {floor:.2f} s")
    locked, save = [], Storing.save
    Storing.save = lambda storing: locked.append(timed(save, storing)[0])

    def step(title, work, *arguments):
        locked.clear()
        seconds, result = timed(work, director, *arguments)
        lock = f"; {locked[0]:.2f} s of it under the lock" if locked else ""
        print(f"  {title}: {seconds:.2f} s, {seconds / floor:.1f}× the parsing{lock}")
        return result

    vault = zipped(notes)
    step("Import", bring_in, vault)
    step("Import again", bring_in, vault)
    step("Import of the export", bring_in, step("Export", take_out))
    step("Import with all changed", bring_in, zipped({n: f"{t} More." for n, t in notes.items()}))
    if megabytes:
        step(f"{megabytes} MB of pictures", bring_in, zipped(pictures_of(megabytes)))
    Storing.save = save


def main(count=2400, megabytes=200):
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(Path(name))
        measure(tables, 100, 0)
        measure(tables, count, megabytes)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

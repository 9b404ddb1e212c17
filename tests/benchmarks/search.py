"""A search among 2,400 notes, against the same among 100.

    python -m tests.benchmarks.search

`docs/performance.md` explains the figures.
"""

import tempfile
from pathlib import Path
from urllib.parse import quote

from tests.benchmarks.live import set_up
from tests.benchmarks.story import compare, loads
from tests.benchmarks.world import grow_world

SEARCHES = {
    "A common word": "lantern",
    "A rare word": "zither",
    "A phrase": '"the harbour"',
    "A phrase that few pages have": '"lantern bell"',
    "A part": "anter",
    "No hit": "xylophone",
}
MOVES = {
    f"{title}, {who}, {where}": loads(seat, f"{path}?q={quote(typed)}")
    for title, typed in SEARCHES.items()
    for seat, who in enumerate(("Director", "Player"))
    for where, path in (("page", "search/"), ("finder", "search/quick/"))
}
MOVES["A command"] = loads(0, "search/quick/?q=call+focus")


def with_notes(tables, notes):
    """The last shared page has the rare word."""
    from campaigns.models import Note, Seat
    from campaigns.world.journal.indexing import reindex

    table = tables.with_a_story(1)
    made = grow_world(Seat.objects.get(campaign=table.id, is_director=True), notes)
    page = Note.objects.get(pk=made[-2].pk)
    page.text += "\n\nA zither."
    page.save()
    reindex([page])
    return table


def main():
    with tempfile.TemporaryDirectory() as name:
        tables = set_up(folder := Path(name))
        compare(folder, with_notes(tables, 100), with_notes(tables, 2400), MOVES)


if __name__ == "__main__":
    main()

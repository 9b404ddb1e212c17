"""The People tab, what play writes on a page, and choosing a place: small against large.

    python -m tests.benchmarks.in_play

Each page is timed as it is usually drawn, and afresh, as it is after a restart.
"""

import os
import tempfile
from statistics import median
from time import process_time

import django
from django.core.management import call_command

from tests.benchmarks.history import LONG, SHORT, campaign_of
from tests.benchmarks.world import grow_world

SAMPLES = 9
NPCS = (60, 600)
NOTES = (100, 2400)


def compare(title, *moves, before=lambda at: None):
    """Processor time, taken turn about so that a busy spell falls on both."""
    samples = [[] for _ in moves]
    for _ in range(SAMPLES + 1):
        for at, move in enumerate(moves):
            before(at)
            began = process_time()
            move()
            samples[at].append(1000 * (process_time() - began))
    small, large = (median(times[1:]) for times in samples)
    print(f"{title}: {small:.1f} ms, then {large:.1f} ms: {large / small:.2f}×", flush=True)


def compare_pages(title, *moves):
    from campaigns.world.in_play.keeping import _slot

    compare(title, *moves)
    compare(f"{title}, afresh", *moves, before=lambda at: _slot.cache_clear())


def loading(table, seat, path):
    from django.test import Client

    browser = Client(headers={"host": "localhost"})
    browser.cookies.load(table.cookies[seat])

    def load():
        assert browser.get(f"/tables/{table.id}/{path}").status_code == 200

    return load


def directing(table_id):
    """A function that runs a command as the table's Director."""
    from campaigns.engine.runner.registry import COMMANDS
    from campaigns.engine.runner.run import run
    from campaigns.models import Seat

    seat = Seat.objects.get(campaign=table_id, is_director=True)
    return lambda name, **data: run(COMMANDS.at(seat.campaign)[name], seat, data)


def people():
    from django.db import transaction

    from tests.benchmarks import tables

    def with_npcs(count):
        """Three to a Scene, each with a name of their own, and every other one with words."""
        troupe = tables._troupe()
        for number, name in zip(range(count), tables._names(), strict=False):
            if number % 3 == 0:
                troupe.direct("start_scene", title=f"Mile {number}", cast=troupe.state.leads)
            troupe.direct("add_npc", name=name, scene=troupe.state.scenes[0])
            if number % 2:
                troupe.direct("say", text=f"/as {name} Good day.")
        return tables._table(troupe)

    with transaction.atomic():
        named = [with_npcs(count) for count in NPCS]
    for kind, both in (("named", named), ("in mobs", [*map(tables.in_a_fight, (150, 1500))])):
        for seat, role in enumerate(("Director", "Player")):
            compare_pages(f"People, {kind}, {role}", *(loading(t, seat, "cast/") for t in both))


def long_logs():
    from campaigns.models import CastMember, Note

    browsers = [campaign_of(SHORT), campaign_of(LONG)]
    pedlars = list(CastMember.objects.filter(character__name="Pedlar").order_by("pk"))
    wicks = Note.objects.filter(title="Wick").order_by("pk")
    pages = {
        "An NPC's sheet": [f"cast/{each.pk}/" for each in pedlars],
        "A place": [f"journal/{each.pk}/" for each in wicks],
        "People": ["cast/"] * 2,
    }
    for title, paths in pages.items():
        pairs = zip(browsers, paths, strict=True)
        moves = (lambda get=get, path=path: get("Player", path) for get, path in pairs)
        compare_pages(f"{title}, 100,000 Events", *moves)
    after_a_roll(pedlars)


def after_a_roll(members):
    """What the table's reader does for a Player who has a sheet open."""
    from campaigns.engine.live.reader import Reader
    from campaigns.models import Seat
    from tests.support.watching import follower

    def reading(member):
        stream = follower(Seat.objects.filter(campaign=member.campaign, is_director=False)[0])
        stream.page, stream.subject = "sheet", member.pk
        return lambda: Reader(member.campaign_id).read([stream])

    def roll(at):
        directing(members[at].campaign_id)("roll_dice", formula="2d6")

    compare("An open sheet after a roll, 100,000 Events", *map(reading, members), before=roll)


def places():
    from campaigns.models import Seat
    from tests.benchmarks import tables

    both, pages = [tables.in_a_scene() for _ in NOTES], []
    for table, count in zip(both, NOTES, strict=True):
        made = grow_world(Seat.objects.get(campaign=table.id, is_director=True), count)
        pages.append(next(p for p in made if (p.topic, p.audience) == ("place", "shared")))
    for path in ("places/", "places/?place=bel", "do/start_scene/"):
        compare(f"{path}, 2,400 pages", *(loading(table, 0, path) for table in both))
    for name, fields in (
        ("start_scene", lambda page: {"place": page.title}),
        ("set_place_backdrop", lambda page: {"page": page.pk, "light": "dawn"}),
    ):
        moves = (lambda p=p, n=name, f=fields: directing(p.campaign_id)(n, **f(p)) for p in pages)
        compare(f"{name}, 2,400 pages", *moves)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(PROSCENIUM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="proscenium.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        people()
        long_logs()
        places()

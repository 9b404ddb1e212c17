"""What looking back costs at 100,000 Events, beside 1,000 in the same run.

    python -m tests.benchmarks.history [--chronicle]

`docs/history.md` explains the figures. It fails if a ratio passes its limit.
"""

import os
import sys
import tempfile
import tracemalloc
from itertools import cycle
from statistics import median
from time import process_time

import django
from django.core.management import call_command

SHORT, LONG = 1_000, 100_000
EVENTS_A_SESSION = 250
SAMPLES = 15
PAGES = {"table": "", "history": "history/", "home": "home/"}
SEARCHES = {
    "common word": "history/?q=attacks",
    "absent word": "history/?q=zanzibar",
    "common words and an absent one": "history/?q=attacks+takes+zanzibar",
    "absent kind": "history/?kind=death",
    "earliest day": "history/?until=2000-01-01",
}


def campaign_of(length):
    """The demo's evening over and over, in closed game sessions. Gives a browser for two seats."""
    from django.test import Client

    from campaigns.demo import lantern_road
    from campaigns.engine.web.access import GRANTS
    from campaigns.models import Campaign, Event, GameSession

    troupe = lantern_road.play()
    campaign = troupe.state.campaign
    played = list(campaign.events.order_by("sequence").values())
    campaign.game_sessions.all().delete()
    # Counted from the end, so that both campaigns close on the same Events.
    copies = (
        Event(**event | {"id": None, "sequence": n, "action": n, "amends": []})
        for n, event in zip(range(length, len(played), -1), cycle(played[::-1]))
    )
    Event.objects.bulk_create(reversed(list(copies)), batch_size=1000)
    sessions = GameSession.objects.bulk_create(
        GameSession(
            campaign=campaign,
            number=number,
            first_sequence=first,
            last_sequence=first + EVENTS_A_SESSION - 1,
        )
        for number, first in enumerate(range(1, length, EVENTS_A_SESSION), 1)
    )
    Campaign.objects.filter(pk=campaign.pk).update(
        sequence=length, session_number=len(sessions), played_at=None
    )
    browsers = {}
    for role, seat in zip(("Director", "Player"), troupe.state.seats, strict=False):
        seat.link_hash = f"benchmark {seat.pk}"
        seat.save()
        browser = browsers[role] = Client(headers={"host": "localhost"})
        session = browser.session
        session[GRANTS] = {str(campaign.pk): seat.link_hash}
        session.save()
    return lambda role, path: browsers[role].get(f"/tables/{campaign.pk}/{path}")


def cpu_ms(role, path, *campaigns):
    """The median for each campaign, taken turn about so that a busy spell falls on all."""
    samples = [[] for _ in campaigns]
    for _ in range(SAMPLES + 1):
        for get, times in zip(campaigns, samples, strict=True):
            began = process_time()
            assert get(role, path).status_code == 200
            times.append(1000 * (process_time() - began))
    return [median(times[1:]) for times in samples]


def chronicle_peak(get):
    """Megabytes sent, and the most that Python held at once."""
    tracemalloc.start()
    sent = sum(map(len, get("Director", "history/chronicle.md").streaming_content))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{sent / 1e6:.1f} MB sent, {peak / 1e6:.1f} MB held"


def measure():
    short, long = campaign_of(SHORT), campaign_of(LONG)
    within = True
    for role in ("Director", "Player"):
        costs = {name: cpu_ms(role, path, short, long) for name, path in PAGES.items()}
        for name, (few, many) in costs.items():
            print(f"{role}, {name}: {few:.0f} ms, then {many:.0f} ms: {many / few:.2f}×")
            within &= many / few <= 1.5
        for name, path in SEARCHES.items():
            (cost,) = cpu_ms(role, path, long)
            ratio = cost / costs["history"][1]
            print(f"{role}, {name}: {cost:.0f} ms: {ratio:.2f}× the history's page")
            within &= ratio <= 10
    if "--chronicle" in sys.argv:
        print(f"Chronicle: {chronicle_peak(short)}, then {chronicle_peak(long)}")
    return within


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(PROSCENIUM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="proscenium.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        sys.exit(not measure())

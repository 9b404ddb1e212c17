"""What taking back costs, beside the command that made the mistake, in the same run.

    python -m tests.benchmarks.undo

`docs/performance.md` explains the figures.
"""

import os
import tempfile
from itertools import cycle, islice
from statistics import median
from time import process_time

import django
from django.core.management import call_command

SINCE = (0, 20, 200, 2_000)
SAMPLES = 7


class Fight:
    def __init__(self):
        from django.test import Client

        from campaigns.models import Campaign
        from campaigns.models.d20 import Fight
        from tests.benchmarks.tables import in_a_fight

        self.table = in_a_fight()
        self.client = Client(headers={"host": "localhost", "cookie": self.table.cookies[0]})
        self.campaign = Campaign.objects.get(pk=self.table.id)
        self.fight = Fight.objects.get(campaign=self.campaign)

    def do(self, name, **fields):
        """Its Event's sequence number, and the milliseconds of processor time that it took."""
        began = process_time()
        response = self.client.post(f"/tables/{self.table.id}/do/{name}/", fields)
        assert response.status_code == 204, response.content
        return response["Proscenium-Sequence"], 1000 * (process_time() - began)

    def play(self):
        """Rounds in which each Lead rolls, is hurt and is healed. Yields after each action."""
        for lead in cycle(self.table.leads):
            yield self.do("fate", member=lead)
            yield self.do("damage", members=lead, amount=2)
            yield self.do("damage", members=lead, amount=2, heal="on")
            self.fight.refresh_from_db()
            yield self.do("end_turn", fight=self.fight.pk, turn=self.fight.turn, overrule="on")


def main():
    print("| Actions since | The mistake | Taking it back | Ratio | Redo |")
    for since in SINCE:
        fight = Fight()
        hits = [fight.do("damage", members=fight.table.leads[1], amount=1) for _ in range(3)]
        for _ in islice(fight.play(), since):
            pass
        samples = [
            (fight.do("take_back", sequence=hits[-1][0])[1], fight.do("redo")[1])
            for _ in range(SAMPLES)
        ]
        hit = median(ms for _, ms in hits)
        back, redo = map(median, zip(*samples, strict=True))
        print(f"| {since:,} | {hit:.0f} ms | {back:.0f} ms | {back / hit:.1f} | {redo:.0f} ms |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(PROSCENIUM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="proscenium.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        main()

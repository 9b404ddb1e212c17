from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaigns.models import Seat
from campaigns.tables.seats.sealing import unseal_by_host
from proscenium.archives import printable
from proscenium.backups import folder
from proscenium.serving.addresses import absolute, local_origin
from rules.management.console import prepare
from rules.text import fold


class Command(BaseCommand):
    help = "Unseal a seat that nobody at its table can confirm, and print a link to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", help="the number in its address, /tables/ID/")
        parser.add_argument("name", metavar="NAME", help="the seat's name")

    def handle(self, *args: Any, id: str, name: str, **options: Any) -> None:
        with folder.in_use():
            prepare(self)
            seat = _sealed_seat(str(id), name)
            path = reverse("seat_link", args=[unseal_by_host(seat)])
        self.stdout.write(
            printable(f"Give this to {seat.name} alone. It opens their private past:")
        )
        self.stdout.write(f"  {absolute(path, fallback=local_origin())}")


def _sealed_seat(table_id: str, name: str) -> Seat:
    """The newest of that name, since a removed seat's name can be taken again."""
    sealed = Seat.objects.exclude(sealed_at=None).order_by("campaign", "-pk")
    for seat in sealed:
        if (str(seat.campaign_id), fold(seat.name)) == (table_id, fold(name)):
            return seat
    listing = "".join(f"\n  {seat.campaign_id}  {printable(seat.name)}" for seat in sealed)
    known = f"These are sealed:{listing}" if listing else "No seat here is sealed."
    raise CommandError(f"Campaign {table_id} has no sealed seat called {name}. {known}")

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaigns.models import Seat
from campaigns.tables.seats.links import issue_link
from proscenium.accounts.models import User
from proscenium.archives import printable
from proscenium.backups import folder
from proscenium.campaign_files.importing import Import
from proscenium.campaign_files.progress import show
from proscenium.serving.addresses import absolute, local_origin
from rules.management.console import prepare


class Command(BaseCommand):
    help = "Add the campaign in a campaign file to this site, and print a link for each seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE")
        add("--director", metavar="ACCOUNT", help="who gets the Director's seat and the Packs")

    def handle(self, *args: Any, file: Path, director: str | None, **options: Any) -> None:
        try:
            source = file.open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        with source, folder.in_use():
            prepare(self)
            moving = Import(source, _account(director) if director else None)
            show(moving.steps(), self)
            campaign = moving.director.campaign
            seats = list(campaign.seats.filter(removed=False).order_by("pk"))
            width = max(len(seat.name) for seat in seats)
            lines = [
                f"Imported {campaign} as campaign {campaign.pk}.",
                *moving.notes,
                "Give each person their own link. It is shown only this once:",
                *(f"  {campaign}  {seat.name:{width}}  {_way_in(seat)}" for seat in seats),
            ]
        for line in lines:
            self.stdout.write(printable(line))


def _account(name: str) -> User:
    user = User.objects.named(name)
    if user is None or user.is_guest or not (user.is_staff and user.is_active):
        raise CommandError(f"No Director's account here is called {name}.")
    return user


def _way_in(seat: Seat) -> str:
    if seat.user.has_usable_password():
        return f"(signs in as {seat.user})"
    return absolute(reverse("seat_link", args=[issue_link(seat)]), fallback=local_origin())

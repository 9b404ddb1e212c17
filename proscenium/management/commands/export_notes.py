from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.world.vault.exporting import export_vault
from proscenium.backups import folder
from proscenium.vaults.console import as_the_directors, telling
from rules.management.console import prepare


class Command(BaseCommand):
    help = "Save a campaign's World, as its Directors read it, as a zip that Obsidian can open."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("id", metavar="ID", help="the number in its address, /tables/ID/")
        add("file", type=Path, metavar="FILE")
        add("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, id: str, file: Path, replace: bool, **options: Any) -> None:
        folder.check_target(file, replace=replace)
        with folder.in_use():
            prepare(self)
            seat, viewer = as_the_directors(str(id))
            with folder.drafting(file) as draft, draft.open("wb") as out, telling(self) as tell:
                notes = export_vault(seat.campaign_id, viewer, out, tell)
        self.stdout.write(
            f"Saved {notes:,} notes of {seat.campaign} as {file}. They hold every secret, so keep "
            "the file from the Players. Nobody's private notes are in it."
        )

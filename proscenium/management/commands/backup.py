from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from proscenium.backups import folder
from proscenium.backups.writing import back_up
from rules import limits


class Command(BaseCommand):
    help = "Save the whole site in one file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        folder.check_database()
        folder.check_target(file, replace=replace)
        with folder.in_use():
            contents = back_up(file)
        rows = sum(listing.rows for listing in contents.tables.values())
        self.stdout.write(
            f"Saved {file} ({file.stat().st_size / limits.MB:,.1f} MB). Rows: {rows:,}. "
            f"Pictures: {contents.files - 1:,}.\n"
            "It holds every secret and sign-in, so keep it private."
        )

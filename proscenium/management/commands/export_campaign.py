from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from proscenium.backups import folder
from proscenium.campaign_files.choosing import first_director
from proscenium.campaign_files.exporting import export_steps
from proscenium.campaign_files.progress import show
from rules import limits
from rules.management.console import prepare


class Command(BaseCommand):
    help = "Save one campaign, with its Packs and pictures, as a file for another install."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("id", metavar="ID", help="the number in its address, /tables/ID/")
        add("file", type=Path, metavar="FILE")
        add("--replace", action="store_true", help="overwrite FILE if it exists")
        add("--with-private", action="store_true", help="add everyone's private notes and whispers")

    def handle(self, *args: Any, id: str, file: Path, with_private: bool, **options: Any) -> None:
        folder.check_target(file, replace=options["replace"])
        with folder.in_use():
            prepare(self)
            director = first_director(str(id))
            with folder.drafting(file) as draft, draft.open("w+b") as out:
                show(export_steps(director=director, file=out, with_private=with_private), self)
        held = (
            "It holds everyone's private notes and whispers, and whoever imports it can read them."
            if with_private
            else f"It holds what {director} may read, so keep it from the Players. Other people's "
            "private notes and whispers are left out; --with-private adds them."
        )
        size = file.stat().st_size / limits.MB
        self.stdout.write(f"Saved {director.campaign} as {file} ({size:,.1f} MB).\n{held}")

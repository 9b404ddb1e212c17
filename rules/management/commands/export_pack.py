from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.files.destination import described, pack_named
from rules.files.documents import FileError
from rules.files.pack_json import write_json
from rules.management.console import prepare
from rules.models import Pack


class Command(BaseCommand):
    help = "Write a Pack to standard output as a pack file (JSON)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the Pack's name, or its number as '#12'")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare(self)
        packs = Pack.objects.select_related("owner")
        try:
            pack = pack_named(options["name"], packs)
        except FileError as error:
            raise CommandError(error) from None
        if pack is None:
            known = "".join(f"\n{described(each)}" for each in packs) or " none"
            raise CommandError(f"No Pack is called “{options['name']}”. The Packs are:{known}")
        self.stdout.write(write_json(pack))

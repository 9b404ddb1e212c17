from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules import limits
from rules.files.decoding import CODE_PAGES
from rules.files.destination import NoPackNamed, described, destination
from rules.files.documents import FileError
from rules.files.importer import import_document
from rules.files.reading import read_file
from rules.files.report import Report
from rules.management.console import prepare


class Command(BaseCommand):
    help = "Import a pack file (JSON), or a sheet of Equipment or Skills (CSV or XLSX)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--pack",
            default="",
            metavar="NAME",
            help="the Pack to import into, which is made if need be; a sheet needs one",
        )
        parser.add_argument(
            "--encoding",
            choices=CODE_PAGES,
            help="for a file that is not Unicode, if its letters are misread",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare(self)
        try:
            with options["file"].open("rb") as file:
                document = read_file(file.read(limits.PACK_BYTES + 1), options["encoding"] or "")
            pack = destination(document=document, user=None, name=options["pack"])
            report = import_document(document=document, pack=pack)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}.") from None
        except NoPackNamed as error:
            raise CommandError(f"{error} Add --pack NAME.") from None
        except FileError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        if letters := document.letters:
            self.stdout.write(f"Read as {letters.name}: {letters.sample}")
        self._print(report)

    def _print(self, report: Report) -> None:
        for change in report.added:
            self.stdout.write(f"Added {change.kind} “{change.name}”")
        for change in report.changed:
            differences = "; ".join(map(str, change.differences))
            self.stdout.write(f"Changed {change.kind} “{change.name}”: {differences}")
        for note in report.notes:
            self.stdout.write(f"Note: {note}")
        which = "New Pack" if report.is_new else "Pack"
        self.stdout.write(f"{which} {described(report.pack)}: {report.summary}.")

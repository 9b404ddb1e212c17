from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from proscenium.backups import folder
from proscenium.backups.archive import Archive
from proscenium.backups.errors import BackupError
from proscenium.backups.restoring import restore
from proscenium.backups.revocations import Access, keep_revocations


class Command(BaseCommand):
    help = "Check a backup, then make it this site. The server must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--replace", action="store_true", help="replace the site that is here, keeping a copy"
        )
        parser.add_argument(
            "--revive",
            action="store_true",
            help="also bring back links, passwords, seats and sign-ins revoked since",
        )

    def handle(self, *args: Any, file: Path, replace: bool, revive: bool, **options: Any) -> None:
        folder.check_database()
        try:
            opened = file.open("rb")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        with opened, folder.alone():
            try:
                archive = Archive(opened)
                access = None if revive else Access.of_this_site()
                kept = restore(archive, replace=replace, access=access)
            except BackupError as error:
                raise CommandError(f"{error} Nothing was changed.") from error
            except (OSError, DatabaseError) as error:
                raise BackupError(f"Cannot restore in {folder.path()}: {error}.") from error
            folder.note_database()
            if kept:
                self.stdout.write(f"What was here is kept in {kept}")
            try:
                call_command("migrate", interactive=False, verbosity=0)
            except DatabaseError as error:
                raise BackupError(
                    f"The backup is restored, but upgrading it failed: {error}. "
                    "`proscenium serve` will try again."
                ) from error
            # Again, for what an earlier release's backup had no columns for.
            if access and keep_revocations(access):
                self.stdout.write(
                    "Links, passwords, seats and sign-ins revoked since stay revoked."
                )
        self.stdout.write(f"Restored {file} in {folder.path()}. Start it with `proscenium serve`.")

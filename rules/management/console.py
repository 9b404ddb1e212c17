"""What the pack commands share."""

import io

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from rules.files.starters import is_migrated


def prepare(command: BaseCommand) -> None:
    """Print UTF-8 whatever the locale, and set up a data folder that is still empty."""
    for wrapper in (command.stdout, command.stderr):
        if isinstance(wrapper._out, io.TextIOWrapper):
            wrapper._out.reconfigure(encoding="utf-8", errors="backslashreplace")
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0)
    elif not is_migrated():
        # Upgrading someone's data is not a side effect for these commands to have.
        raise CommandError(
            "The database is from an older Proscenium. Run `proscenium serve` once to upgrade it."
        )

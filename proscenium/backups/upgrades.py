"""What must happen before `serve` migrates a database."""

from pathlib import Path

from django.db import connection
from django.utils import timezone

from campaigns.engine.live.relay import anyone_listening
from proscenium.backups import folder
from proscenium.backups.errors import BackupError
from proscenium.backups.schema import Schema
from proscenium.backups.writing import back_up


def back_up_if_outdated() -> Path | None:
    """Refuses a database from a newer release, and one that an older release is serving."""
    schema = Schema.of_database()
    if schema.is_current or not schema.steps:
        return None
    if connection.vendor == "postgresql" and anyone_listening():
        raise BackupError(
            "An older release of Proscenium is serving this database, and upgrading the database "
            "would break it. Stop it first, then start this one again."
        )
    # With the count of migrations in the name, a half-done upgrade cannot overwrite the copy.
    name = f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(schema.steps)}.zip"
    try:
        back_up(target := folder.safety_copy(name))
    except (BackupError, OSError) as error:
        raise BackupError(f"Nothing was upgraded, because the backup failed. {error}") from error
    return target

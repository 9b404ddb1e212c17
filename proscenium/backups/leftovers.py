"""Sweeping up after a backup, restore, upload or import that was killed."""

import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from campaigns.engine import pictures
from campaigns.models import Campaign
from proscenium.backups import folder
from proscenium.backups.schema import Schema
from proscenium.backups.writing import lines_of
from proscenium.raw_tables import last_id
from rules.files import uploads

PICTURE = re.compile(r"[0-9a-f]{32}\.webp")
UNSAVED = re.compile(rf"([0-9]+)-({PICTURE.pattern})")
RESTORE = re.compile(r"\.restore-[a-z0-9_]{8}")
# Far longer than any command takes to save its row.
SAVING_SECONDS = 60 * 60


def sweep() -> None:
    """Call it inside `folder.in_use`, so that no restore is under way."""
    for place in (Path(settings.BACKUP_DIR), folder.path(folder.SAFETY_COPIES)):
        folder.sweep_drafts(place)
    for scratch in folder.path().iterdir():
        if RESTORE.fullmatch(scratch.name):
            shutil.rmtree(scratch, ignore_errors=True)
    with suppress(OSError):
        uploads.sweep()
    with suppress(OSError):
        _sweep_unsaved_pictures()
    with suppress(OSError), folder.nobody_at_work() as nobody:
        if nobody:
            _sweep_imports()


def _sweep_unsaved_pictures() -> None:
    for marker in pictures.unsaved().iterdir():
        named = UNSAVED.fullmatch(marker.name)
        if named and time.time() - marker.stat().st_mtime > SAVING_SECONDS:
            if not _is_in_any_row(named[2].encode()):
                pictures.discard(int(named[1]), named[2])
            marker.unlink()


def _is_in_any_row(name: bytes) -> bool:
    """Whether any row or undo record names the picture, as when a command died after its commit."""
    tables = Schema.of_database().tables().values()
    return any(name in line for table in tables for line in lines_of(table))


def _sweep_imports() -> None:
    """An import takes an id, copies the pictures, and only then saves its campaign.

    An id that this database never gave out is left alone: its campaign may be in another.
    """
    last = last_id(Campaign)
    for place in folder.path(folder.PICTURES).iterdir():
        given_out = place.name.isdecimal() and int(place.name) <= last
        if given_out and not Campaign.objects.filter(pk=int(place.name)).exists():
            with suppress(OSError):
                for file in place.iterdir():
                    if PICTURE.fullmatch(file.name):
                        file.unlink()
                place.rmdir()

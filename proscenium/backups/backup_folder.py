"""The folder of automatic backups. Only files that bear this install's mark are ever touched."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from proscenium.backups import folder
from proscenium.backups.errors import BackupError
from rules import limits

LATEST = 5
# The last backup of each of so many days, weeks and months. Only those with a backup count, so a
# site that rests for a year loses none.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
ROOM_FOR_PLAY = 50 * limits.MB
# In the data folder: where the disk that took the last backup was mounted.
DISK = "backup-disk"


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    path: Path
    size: int


def path_for(made_at: datetime) -> Path:
    return Path(settings.BACKUP_DIR, made_at.strftime(_pattern()))


def _pattern() -> str:
    return f"proscenium-{folder.install_mark()}-%Y-%m-%d-%H%M%S.zip"


def backups() -> list[Backup]:
    """The newest first."""
    found, pattern = [], _pattern()
    with suppress(OSError):
        for path in Path(settings.BACKUP_DIR).iterdir():
            with suppress(ValueError, OSError):
                made_at = datetime.strptime(path.name, pattern).replace(tzinfo=UTC)
                if path == path_for(made_at) and path.is_file():
                    found.append(Backup(made_at, path, path.stat().st_size))
    return sorted(found, reverse=True)


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    times = sorted(times)
    kept = set(times[-LATEST:])
    for period, count in PERIODS.items():
        last_of_each = {time.strftime(period): time for time in times}
        kept.update(list(last_of_each.values())[-count:])
    return kept


def past_backups() -> list[Backup]:
    """A wrong clock can date backups in the future, and they would push real ones out."""
    return [each for each in backups() if each.made_at <= timezone.now()]


def prune() -> None:
    past = past_backups()
    kept = worth_keeping(each.made_at for each in past)
    for each in past:
        if each.made_at not in kept:
            with suppress(OSError):  # Windows keeps a file that is being downloaded.
                each.path.unlink()


def prepare() -> None:
    """Make the folder, or say why backups cannot go there."""
    place = Path(os.path.realpath(settings.BACKUP_DIR))
    if any(map(place.is_relative_to, (folder.path(folder.PICTURES), settings.STATIC_ROOT))):
        raise BackupError(f"{place} is among the site's own files. Choose another folder.")
    try:
        _check_mounted(place)
        place.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError as error:
        raise BackupError(f"{place} is a file, so it cannot be the backup folder.") from error
    except OSError as error:
        raise BackupError(f"Cannot use the folder {place}: {error.strerror}.") from error
    disk = next(filter(os.path.ismount, (place, *place.parents)), "")
    with suppress(OSError):  # A full data disk is no reason to go without a backup elsewhere.
        folder.path(DISK).write_bytes(os.fsencode(disk))


def _check_mounted(place: Path) -> None:
    """An unmounted disk leaves an empty folder, where backups would silently go instead."""
    with suppress(FileNotFoundError):
        disk = os.fsdecode(folder.path(DISK).read_bytes())
        if place.is_relative_to(disk) and not os.path.ismount(disk):
            raise BackupError(
                f"The disk at {disk} is not mounted. Mount it again, or delete "
                f"{folder.path(DISK)} if it is gone for good."
            )


def check_room(size: int) -> None:
    """A backup must not fill the disk that play is saved on, even for a moment."""
    place = Path(settings.BACKUP_DIR)
    if place.stat().st_dev == folder.path().stat().st_dev:
        size += ROOM_FOR_PLAY
    if size > (free := shutil.disk_usage(place).free):
        raise BackupError(
            f"The disk of {place} has {free / limits.MB:,.1f} MB free, and a backup needs about "
            f"{size / limits.MB:,.1f} MB."
        )

"""The data folder: which of its files a backup holds, and who is using it."""

import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.utils.crypto import salted_hmac

from proscenium.backups.errors import BackupError

SECRET_KEY = "secret-key"
PICTURES = "pictures"
SAFETY_COPIES = "backups"
ON_POSTGRESQL = "on-postgresql"
AT_WORK = "work.lock"
DRAFT = "draft"
DAY_SECONDS = 24 * 60 * 60
# No part starts with a dot, and none has a drive or a backslash, so none can leave the folder.
KEPT = re.compile(rf"{SECRET_KEY}|{PICTURES}(/\w[\w.-]{{0,199}}){{1,8}}", re.ASCII)


def path(name: str = "") -> Path:
    return Path(settings.DATA_DIR, name)


def install_mark() -> str:
    """Part of a file's name, so that installs which share a folder each know their own files."""
    return salted_hmac("proscenium.backups", os.fsencode(path())).hexdigest()[:8]


def kept_files() -> list[str]:
    # Not `rglob`, which fails if a campaign's folder is deleted as it goes.
    pictures = (Path(place, name) for place, _, names in os.walk(path(PICTURES)) for name in names)
    found = [path(SECRET_KEY), *pictures]
    names = (each.relative_to(path()).as_posix() for each in found if each.is_file())
    return sorted(filter(KEPT.fullmatch, names))


def kept_bytes() -> int:
    total = 0
    for name in kept_files():
        with suppress(FileNotFoundError):
            total += path(name).stat().st_size
    return total


def safety_copy(name: str) -> Path:
    """The path for a copy that is made before an upgrade or a restore."""
    path(SAFETY_COPIES).mkdir(mode=0o700, exist_ok=True)
    return path(SAFETY_COPIES) / name


def note_database() -> None:
    if connection.vendor == "postgresql":
        path(ON_POSTGRESQL).touch()
    else:
        path(ON_POSTGRESQL).unlink(missing_ok=True)


def is_on_the_other_database() -> bool:
    """Whether this command has SQLite, though the site was last on PostgreSQL."""
    return connection.vendor == "sqlite" and path(ON_POSTGRESQL).exists()


def check_database() -> None:
    """After a move, a nightly job with no DATABASE_URL would go on saving the old SQLite file."""
    if is_on_the_other_database():
        raise BackupError(
            f"The site in {path()} is on PostgreSQL, but DATABASE_URL is not set. Give this "
            f"command the same one as `serve`. If you do mean SQLite, delete {path(ON_POSTGRESQL)}."
        )


def check_target(file: Path, *, replace: bool) -> None:
    try:
        if not file.exists():
            return
    except OSError as error:
        raise BackupError(f"Cannot write {file}: {error.strerror}.") from error
    if not file.is_file() or file.is_symlink():
        raise BackupError(f"{file} is not a plain file. Name one, such as proscenium.zip.")
    if not replace:
        raise BackupError(f"{file} exists. Choose another name, or add --replace.")
    if file.resolve().parent == path() and file.suffix != ".zip":
        raise BackupError(f"{file} may be one of the site's own files. Choose another name.")


def put(source: Path, target: Path) -> None:
    """Move a finished file into place so that a power cut leaves the old one or the new."""
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.stat().st_dev == target.parent.stat().st_dev:
        source.replace(target)
    else:  # pictures/ may be a volume of its own.
        shutil.move(source, target)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A private file to write, which becomes `target` only if the block succeeds."""
    sweep_drafts(target.parent)
    prefix = f".draft-{install_mark()}-"
    try:
        with at_work(), tempfile.TemporaryDirectory(prefix=prefix, dir=target.parent) as scratch:
            draft = Path(scratch, DRAFT)
            draft.touch(mode=0o600)
            yield draft
            put(draft, target)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}.") from error


def sweep_drafts(place: Path) -> None:
    """Remove what a killed `drafting` left there."""
    with suppress(OSError), nobody_at_work() as nobody:
        for scratch in place.glob(".draft-*") if nobody else ():
            with suppress(OSError):
                if _is_ours(scratch):
                    (scratch / DRAFT).unlink(missing_ok=True)
                    scratch.rmdir()


def _is_ours(scratch: Path) -> bool:
    """Release 0.1 put no mark on its drafts, so only their age says that nobody is writing."""
    if re.fullmatch(r"\.draft-[a-z0-9_]{8}", scratch.name):
        return time.time() - (scratch / DRAFT).stat().st_mtime > DAY_SECONDS
    return scratch.name.startswith(f".draft-{install_mark()}-")


@contextmanager
def at_work() -> Iterator[None]:
    """Held by whoever has unfinished files, so that they are not taken for leftovers."""
    with path(AT_WORK).open("a+") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


@contextmanager
def nobody_at_work() -> Iterator[bool]:
    """Yields whether nobody holds `at_work`. If so, nobody can take it until the block ends."""
    with path(AT_WORK).open("a+") as file:
        yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def in_use() -> Iterator[None]:
    """Held by any number of servers and backups at once."""
    with _lock("BEGIN", f"A backup is being restored in {path()}. Wait until that has finished."):
        yield


@contextmanager
def alone() -> Iterator[None]:
    refusal = f"Proscenium is running on {path()}. Stop it first, or wait for its backup to end."
    with _lock("BEGIN EXCLUSIVE", refusal):
        yield


@contextmanager
def _lock(begin: str, refusal: str) -> Iterator[None]:
    """An empty SQLite file is a shared lock that works on every system and dies with its holder."""
    with closing(sqlite3.connect(path("lock"), timeout=0.5, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master")
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise BackupError(
                refusal if busy else f"Cannot use {path('lock')}: {error}."
            ) from error
        yield

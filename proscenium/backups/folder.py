"""The data folder: which of its files a backup holds, and who is using it."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from proscenium.backups.errors import BackupError

SECRET_KEY = "secret-key"
PICTURES = "pictures"
ON_POSTGRESQL = "on-postgresql"
# No part starts with a dot, and none has a drive or a backslash, so none can leave the folder.
KEPT = re.compile(rf"{SECRET_KEY}|{PICTURES}(/\w[\w.-]{{0,199}}){{1,8}}", re.ASCII)


def path(name: str = "") -> Path:
    return Path(settings.DATA_DIR, name)


def kept_files() -> list[str]:
    found = [path(SECRET_KEY), *path(PICTURES).rglob("*")]
    names = (each.relative_to(path()).as_posix() for each in found if each.is_file())
    return sorted(filter(KEPT.fullmatch, names))


def spare(name: str) -> Path:
    """A place for a copy that nobody asked for, but may want."""
    path("backups").mkdir(mode=0o700, exist_ok=True)
    return path("backups") / name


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
    try:
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(mode=0o600)
            yield draft
            put(draft, target)
    except OSError as error:
        raise BackupError(f"Cannot write {target}: {error.strerror}.") from error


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

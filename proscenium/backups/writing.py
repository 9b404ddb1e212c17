"""Making a backup, without holding up play."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db import DatabaseError, connection
from django.utils import timezone

from proscenium.backups import folder, manifest, rows
from proscenium.backups.archive import Archive
from proscenium.backups.errors import BackupError
from proscenium.backups.schema import Schema, columns


class Unreadable(BackupError):
    """The database, as opposed to the place that its backup was going."""


class Empty(BackupError):
    """The database has no tables."""


def back_up(target: Path) -> manifest.Manifest:
    """The file appears whole, read back and private, or not at all."""
    try:
        with folder.drafting(target) as draft:
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                _fill(archive)
            with draft.open("rb") as file:
                contents = Archive(file).manifest
    except DatabaseError as error:
        raise Unreadable(f"Cannot read the database: {error}.") from error
    return contents


def _fill(archive: ZipFile) -> None:
    with one_moment():
        made_at, schema = timezone.now().isoformat(timespec="seconds"), Schema.of_database()
        if not schema.steps:
            raise Empty(
                "The database is empty, so there is nothing to back up. Give this command the "
                f"same PROSCENIUM_DATA_DIR and DATABASE_URL as `serve`. It used {folder.path()}."
            )
        tables = {label: _add_table(archive, each) for label, each in schema.tables().items()}
    # After the rows: a picture is saved before the row that names it, and is never rewritten.
    files = 0
    for name in folder.kept_files():
        with suppress(FileNotFoundError):  # Its campaign has just been deleted.
            archive.write(folder.path(name), name, ZIP_STORED)
            files += 1
    contents = manifest.Manifest(made_at, [".".join(step) for step in schema.steps], tables, files)
    archive.writestr(manifest.NAME, contents.encode())


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read sees the same commit. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            connection.connection.rollback()


def _add_table(archive: ZipFile, table: rows.Table) -> manifest.Listing:
    count = 0
    name = manifest.table_member(table._meta.label_lower)
    with archive.open(name, "w", force_zip64=True) as member:
        for row in rows.read(table):
            member.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
            count += 1
    return manifest.Listing([field.name for field in columns(table)], count, rows.last_id(table))

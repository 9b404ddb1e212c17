"""Making a backup, without holding up play."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db import DatabaseError, models
from django.db.models.functions import Cast
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from proscenium.archives import as_json
from proscenium.backups import folder, manifest
from proscenium.backups.archive import Archive
from proscenium.backups.errors import BackupError
from proscenium.backups.schema import Schema, columns
from proscenium.raw_tables import BATCH, Table, last_id, snapshot
from rules.codec import encode

ATTEMPTS = 3
# Called with what is being done, and the percent that is finished.
Tell = Callable[[str, int], None]


class Unreadable(BackupError):
    """The database cannot be read."""


class Empty(BackupError):
    """The database has no tables."""


class DeletedMeanwhile(BackupError):
    """A campaign was deleted between the reading of its rows and the copying of its pictures."""


def back_up(target: Path, tell: Tell = lambda doing, percent: None) -> manifest.Manifest:
    """The file appears only once it is complete and checked. Only its owner can read it."""
    for _ in range(ATTEMPTS - 1):
        with suppress(DeletedMeanwhile):
            return _attempt(target, tell)
    return _attempt(target, tell)


def _attempt(target: Path, tell: Tell) -> manifest.Manifest:
    try:
        with folder.drafting(target) as draft:
            with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                _fill(archive, tell)
            tell("Checking the backup", 75)
            with draft.open("rb") as file:
                contents = Archive(file).manifest
    except DatabaseError as error:
        raise Unreadable(f"Cannot read the database: {error}.") from error
    return contents


def _fill(archive: ZipFile, tell: Tell) -> None:
    with snapshot():
        made_at, schema = timezone.now().isoformat(timespec="seconds"), Schema.of_database()
        if not schema.steps:
            raise Empty(
                "The database is empty, so there is nothing to back up. Give this command the "
                f"same PROSCENIUM_DATA_DIR and DATABASE_URL as `serve`. It used {folder.path()}."
            )
        tables, listings = schema.tables(), {}
        campaigns = _campaign_ids(tables)
        for done, (label, table) in enumerate(tables.items()):
            tell("Saving the database", 5 + 45 * done // len(tables))
            listings[label] = _add_table(archive, table)
    # After the rows: a picture is saved before the row that names it, and is never rewritten.
    files = _add_files(archive, tell)
    if campaigns - _campaign_ids(tables):
        raise DeletedMeanwhile("Campaigns kept being deleted while the backup was made. Try again.")
    steps = [".".join(step) for step in schema.steps]
    contents = manifest.Manifest(manifest.FORMAT, manifest.VERSION, made_at, steps, listings, files)
    archive.writestr(manifest.NAME, as_json(contents))


def _campaign_ids(tables: dict[str, Table]) -> set[int]:
    """The table may be missing, if the first start was cut short."""
    table = tables.get("campaigns.campaign")
    return set(table._base_manager.values_list("pk", flat=True)) if table else set()


def _add_files(archive: ZipFile, tell: Tell) -> int:
    names, added = folder.kept_files(), 0
    for done, name in enumerate(names):
        tell("Saving the pictures", 50 + 25 * done // len(names))
        with suppress(FileNotFoundError):
            archive.write(folder.path(name), name, ZIP_STORED)
            added += 1
    return added


def lines_of(table: Table) -> Iterator[bytes]:
    """Tasks are left out, or a restored site would do their work a second time."""
    if table._meta.label == DBTaskResult._meta.label:
        return
    fields = columns(table)
    # A JSON column is read as text, which keeps JSON's null apart from SQL's.
    selected = [
        Cast(each.name, models.TextField()) if isinstance(each, models.JSONField) else each.attname
        for each in fields
    ]
    for row in table._base_manager.order_by("pk").values_list(*selected).iterator(BATCH):
        yield json.dumps(list(map(encode, fields, row)), ensure_ascii=False).encode() + b"\n"


def _add_table(archive: ZipFile, table: Table) -> manifest.TableSummary:
    count = 0
    name = manifest.table_member(table._meta.label_lower)
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines_of(table):
            member.write(line)
            count += 1
    return manifest.TableSummary([field.name for field in columns(table)], count, last_id(table))

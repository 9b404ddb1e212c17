"""Reading a backup. Nothing in it is trusted until it has been checked."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.db.models import JSONField

from proscenium.archives import ZipReader
from proscenium.backups import folder, manifest
from proscenium.backups.errors import BackupError, Damaged, NotABackup, TooLarge, TooNew
from proscenium.backups.schema import Schema, columns
from rules import limits
from rules.codec import BadValue, decoder, for_database


class Archive(ZipReader):
    """Opening one reads every byte of the file, and raises BackupError if anything is wrong."""

    not_ours, damaged, too_large, too_new = NotABackup, Damaged, TooLarge, TooNew

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, limits.BACKUP_BYTES)
        if manifest.NAME not in self.names:
            if any(name.endswith(f"/{manifest.NAME}") for name in self.names):
                raise BackupError(
                    "The files are inside a folder. Zip its contents, not the folder."
                )
            raise NotABackup
        self.manifest = self.read_manifest(
            manifest.NAME,
            manifest.Manifest,
            format=manifest.FORMAT,
            newest=manifest.VERSION,
            most=limits.BACKUP_ROW_BYTES,
        )
        steps = (each.partition(".") for each in self.manifest.migrations)
        self.schema = Schema([(app, name) for app, _, name in steps], "The backup")
        self.tables = self.schema.tables()
        self.files = self._check_names()
        self._check_tables()
        self._check_files()

    def values(self, label: str) -> Iterator[list[Any]]:
        """Each row, ready to be inserted."""
        decoders = [(field, decoder(field, limits=False)) for field in columns(self.tables[label])]
        for number, row in self._rows(label):
            for at, (field, decode) in enumerate(decoders):
                try:
                    if not isinstance(field, JSONField):  # That is its stored text already.
                        row[at] = for_database(field, decode(row[at]))
                except BadValue as bad:
                    place = f"row {number:,} of {label}"
                    raise Damaged(f"in {place}, {bad.within(field.name)}") from None
            yield row

    def unpack_files(self, into: Path) -> None:
        for name in self.files:
            (into / name).parent.mkdir(parents=True, exist_ok=True)
            (into / name).touch(mode=0o600)
            with self.zip.open(name) as member, (into / name).open("wb") as copy:
                shutil.copyfileobj(member, copy)

    def _rows(self, label: str) -> Iterator[tuple[int, list[Any]]]:
        name, width = manifest.table_member(label), len(self.manifest.tables[label].columns)
        for number, row in self.json_lines(name, limits.BACKUP_ROW_BYTES):
            if not isinstance(row, list) or len(row) != width:
                raise Damaged(f"row {number:,} of {name} does not fit its columns")
            if not {list, dict}.isdisjoint(map(type, row)):
                raise Damaged(f"row {number:,} of {name} holds more than plain values")
            yield number, row

    def _check_names(self) -> list[str]:
        """Returns the names of the files that belong in the data folder."""
        # A backup that was unpacked and zipped again lists its folders too.
        names = {name for name in self.names if not name.endswith("/")}
        own = {manifest.NAME, *map(manifest.table_member, self.tables)}
        files = sorted(names - own)
        for name in files:
            if not folder.KEPT.fullmatch(name):
                raise BackupError(f"The backup holds an unsafe or unknown name: {name[:100]!r}.")
        if missing := (own | {folder.SECRET_KEY}) - names:
            raise Damaged(f"{min(missing)} is missing")
        return files

    def _check_tables(self) -> None:
        for label, table in self.tables.items():
            listing = self.manifest.tables.get(label)
            if not listing or listing.columns != [field.name for field in columns(table)]:
                raise Damaged(f"the columns of {label} are not those that its migrations make")
            if (found := sum(1 for _ in self._rows(label))) != listing.rows:
                raise Damaged(f"{label} has {found:,} rows, not {listing.rows:,}")

    def _check_files(self) -> None:
        if len(self.files) != self.manifest.files:
            raise Damaged(f"it has {len(self.files):,} files, not {self.manifest.files:,}")
        for name in self.files:
            with self.open(name) as member:
                while member.read(limits.MB):
                    pass
        with self.open(folder.SECRET_KEY) as member:
            if not member.read(limits.MB).decode().strip():
                raise Damaged("its secret key is empty")

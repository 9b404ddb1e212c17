"""Reading a backup. Nothing in it is trusted until it has been checked."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Any

from proscenium.archives import open_member, unzip
from proscenium.backups import folder, manifest
from proscenium.backups.errors import BackupError, Damaged
from proscenium.backups.schema import Schema, columns
from rules import limits


class Archive:
    """Making one reads every byte of the file, and refuses it unless all is in order."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = unzip(file, Damaged, manifest.not_a_backup())
        self.unpacked = sum(each.file_size for each in self._zip.infolist())
        if self.unpacked > limits.BACKUP_BYTES:
            most = limits.megabytes(limits.BACKUP_BYTES)
            raise BackupError(f"The backup unpacks to more than the limit of {most}.")
        if manifest.NAME not in self._zip.namelist():
            if any(name.endswith(f"/{manifest.NAME}") for name in self._zip.namelist()):
                raise BackupError(
                    "The files are inside a folder. Zip its contents, not the folder."
                )
            raise manifest.not_a_backup()
        with self._open(manifest.NAME) as member:
            self.manifest = manifest.Manifest.decode(member.read(limits.BACKUP_ROW_BYTES))
        steps = (each.partition(".") for each in self.manifest.migrations)
        self.schema = Schema([(app, name) for app, _, name in steps], "The backup")
        self.tables = self.schema.tables()
        self.files = self._check_names()
        self._check_tables()
        self._check_files()

    def rows(self, label: str) -> Iterator[list[Any]]:
        name, listing = manifest.table_member(label), self.manifest.tables[label]
        with self._open(name) as member:
            while line := member.readline(limits.BACKUP_ROW_BYTES + 1):
                if len(line) > limits.BACKUP_ROW_BYTES:
                    most = limits.megabytes(limits.BACKUP_ROW_BYTES)
                    raise BackupError(f"A row of {name} is over the limit of {most}.")
                if line.isspace():
                    continue
                row = json.loads(line)
                if not isinstance(row, list) or len(row) != len(listing.columns):
                    raise Damaged(f"a row of {name} does not fit its columns")
                if any(isinstance(cell, list | dict) for cell in row):
                    raise Damaged(f"a row of {name} holds more than plain values")
                yield row

    def unpack_files(self, into: Path) -> None:
        for name in self.files:
            (into / name).parent.mkdir(parents=True, exist_ok=True)
            (into / name).touch(mode=0o600)
            with self._zip.open(name) as member, (into / name).open("wb") as copy:
                shutil.copyfileobj(member, copy)

    def _open(self, name: str) -> AbstractContextManager[IO[bytes]]:
        return open_member(self._zip, name, Damaged)

    def _check_names(self) -> list[str]:
        """Returns those of the data folder's files."""
        # A backup that was unpacked and zipped again lists its folders too.
        names = Counter(each.filename for each in self._zip.infolist() if each.filename[-1:] != "/")
        own = {manifest.NAME, *map(manifest.table_member, self.tables)}
        for name, count in names.items():
            if name not in own and not folder.KEPT.fullmatch(name):
                raise BackupError(f"The backup holds an unsafe or unknown name: {name[:100]!r}.")
            if count > 1:
                raise Damaged(f"it holds {name} twice")
        if missing := sorted((own | {folder.SECRET_KEY}) - names.keys()):
            raise Damaged(f"{missing[0]} is missing")
        return sorted(names.keys() - own)

    def _check_tables(self) -> None:
        for label, table in self.tables.items():
            listing = self.manifest.tables.get(label)
            if not listing or listing.columns != [field.name for field in columns(table)]:
                raise Damaged(f"the columns of {label} are not those that its migrations make")
            if (found := sum(1 for _ in self.rows(label))) != listing.rows:
                raise Damaged(f"{label} has {found:,} rows, not {listing.rows:,}")

    def _check_files(self) -> None:
        if len(self.files) != self.manifest.files:
            raise Damaged(f"it has {len(self.files):,} files, not {self.manifest.files:,}")
        for name in self.files:
            with self._open(name) as member:
                while member.read(limits.MB):
                    pass
        with self._open(folder.SECRET_KEY) as member:
            if not member.read(limits.MB).decode().strip():
                raise Damaged("its secret key is empty")

"""Whether a backup is still a true copy of the site.

Notes, Packs and accounts append no Event, so the rows themselves are compared.
"""

import zlib
from pathlib import Path
from zipfile import ZipFile

from proscenium.archives import GARBLED
from proscenium.backups import folder, manifest
from proscenium.backups.archive import Archive
from proscenium.backups.errors import BackupError
from proscenium.backups.schema import Schema
from proscenium.backups.writing import lines_of
from proscenium.raw_tables import snapshot

# These change when somebody merely visits or mistypes a password, or when `serve` starts.
IGNORED = ("sessions.", "axes.", "accounts.link")


def is_up_to_date(backup: Path) -> bool:
    """A backup that can no longer be read counts as out of date."""
    try:
        with backup.open("rb") as file:
            if not _has_the_same_rows(ZipFile(file)):
                return False
            file.seek(0)
            return Archive(file).files == folder.kept_files()
    except (BackupError, KeyError, *GARBLED):
        return False


def _has_the_same_rows(zipped: ZipFile) -> bool:
    with snapshot():
        for label, table in Schema.of_database().tables().items():
            if not label.startswith(IGNORED):
                member, checksum = zipped.getinfo(manifest.table_member(label)), 0
                for line in lines_of(table):
                    checksum = zlib.crc32(line, checksum)
                if checksum != member.CRC:
                    return False
    return True

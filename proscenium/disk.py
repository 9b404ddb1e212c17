"""Telling a full disk from a fault of ours."""

import errno
import sqlite3

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota or a limit on file size as a failed write, not as a full disk.
SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRESQL_NO_ROOM = "53100"

FULL = (
    "That was not saved, because the server's disk is full or cannot be written to. Everything "
    "before it is safe. Ask whoever runs this site to make room, then try again."
)


def is_full(error: BaseException | None) -> bool:
    """Django and its sessions wrap the error, so this looks through every one behind it."""
    return error is not None and (
        getattr(error, "errno", None) in NO_ROOM
        or getattr(error, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(error, "sqlstate", None) == POSTGRESQL_NO_ROOM
        or is_full(error.__context__)
    )

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.engine import locking


def elsewhere(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def writer_is_free():
    if free := locking._sqlite_writer.acquire(blocking=False):
        locking._sqlite_writer.release()
    return free


def test_a_short_read_takes_its_turn_on_sqlite_alone_and_gives_it_back_when_it_fails():
    def read():
        with locking.between_writes():
            raise LookupError(elsewhere(writer_is_free))

    with pytest.raises(LookupError, match=str(connection.vendor != "sqlite")):
        read()
    assert elsewhere(writer_is_free)


def test_a_short_read_goes_ahead_during_a_long_write():
    def read():
        with locking.between_writes():
            return writer_is_free()

    with locking._sqlite_writer:
        assert elsewhere(read) is False

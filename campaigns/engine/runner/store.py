"""Where the recorder writes: the database in play, memory for a preview or a rehearsal."""

from collections.abc import Collection
from itertools import count
from typing import Protocol

from django.db import transaction
from django.db.models import Model

from campaigns.engine.index import is_routine
from campaigns.engine.signals import table_changed
from campaigns.models import Campaign, Event


class Store(Protocol):
    # Whether what is written is kept, and reaches the Players.
    is_real: bool

    def insert(self, row: Model) -> None: ...

    def update(self, row: Model, columns: list[str]) -> None: ...

    def append(self, event: Event, audience: Collection[int]) -> None: ...


class Database:
    is_real = True

    def insert(self, row: Model) -> None:
        row.save(force_insert=True)

    def update(self, row: Model, columns: list[str]) -> None:
        row.save(update_fields=columns)

    def append(self, event: Event, audience: Collection[int]) -> None:
        event.save(force_insert=True)
        if audience:
            event.audience.add(*audience)
        event.campaign.revision += not is_routine(event.tags)
        event.campaign.save(update_fields=[*Campaign.PROGRESS, "revision"])
        announce(event.campaign_id)


class Memory:
    """The objects in the recorder's TableState are the only copy, so that state must be private.

    There is no transaction: after a refusal, start again from a fresh state.
    """

    is_real = False

    def __init__(self) -> None:
        # Above any real id, since rows are told apart and put in order by id.
        self._ids = count(10**15)

    def insert(self, row: Model) -> None:
        row.pk = next(self._ids)

    def update(self, row: Model, columns: list[str]) -> None:
        pass

    def append(self, event: Event, audience: Collection[int]) -> None:
        self.insert(event)


DATABASE = Database()


def announce(table_id: int) -> None:
    """Wake the table's reader once the transaction is safely stored."""
    transaction.on_commit(lambda: table_changed.send(None, table_id=table_id))

"""Making a new campaign from a file: all of it, or nothing.

SQLite has one writer, so every table waits for the transaction. The rows are therefore checked and
renumbered beforehand, into a temporary file, and the transaction holds little but inserts.
"""

import pickle
import tempfile
from collections.abc import Iterator
from typing import IO, Any

from django.conf import settings
from django.db import DataError, IntegrityError

from campaigns.engine import pictures
from campaigns.engine.locking import writing
from campaigns.engine.portable.tables import Table, columns, left_behind, tables
from campaigns.models import Campaign, CastMember, Note, PrivateNote, Seat
from campaigns.models.journal import Audience
from campaigns.scenes.cast.numbering import infer_typed_numbers
from campaigns.tables.seats.seating import User, new_guest
from campaigns.world.journal.indexing import index_the_unindexed
from proscenium import raw_tables
from proscenium.backups.folder import at_work
from proscenium.campaign_files.errors import CampaignFileError, Damaged
from proscenium.campaign_files.packs import PackInFile, PackPlacement, read_packs
from proscenium.campaign_files.playable import check_playable
from proscenium.campaign_files.progress import Progress, reported
from proscenium.campaign_files.reading import NeedsContentIds, Reading, default_of
from proscenium.campaign_files.versions import Row


class Import:
    """Run `steps` to its end. Stopping early, like any refusal, leaves nothing behind."""

    director: Seat
    notes: list[str]

    def __init__(self, file: IO[bytes], user: User | None) -> None:
        """The user gets the seat of the Director who exported it. With none, a new guest does."""
        self._file, self._user = file, user

    def run(self) -> Seat:
        for _ in self.steps():
            pass
        return self.director

    def steps(self) -> Iterator[Progress]:
        reading = Reading(self._file)
        size = sum(reading.archive.counts.values())
        yield from reported(reading.count(), size, "Checking the file", 0, 15)
        carried = read_packs(reading.archive, reading.ruleset)
        with writing():
            reading.ids = {m: raw_tables.reserve_ids(m, reading.counts[m]) for m in tables()}
        table_id, saved = reading.ids[Campaign][0], False
        try:
            with at_work(), tempfile.TemporaryFile(dir=settings.DATA_DIR) as spool:
                yield from reported(_prepare(reading, spool), size, "Reading the story", 15, 75)
                copies = _copy_pictures(reading, table_id)
                yield from reported(copies, len(reading.pictures), "Copying pictures", 75, 85)
                yield Progress("Saving", 85)
                self._save(reading, carried, spool)
                saved = True
        except OSError as error:
            raise CampaignFileError(f"Cannot write to the data folder: {error.strerror}.") from None
        finally:
            if not saved:
                pictures.discard_all(table_id)

    def _save(self, reading: Reading, carried: list[PackInFile], spool: IO[bytes]) -> None:
        seats = reading.ids[Seat]
        own_seat = seats[reading.archive.director - 1]
        try:
            with writing():
                user = self._user or new_guest(directs=True)
                placement = PackPlacement(carried, reading.ruleset, user)
                reading.ids |= placement.ids(reading.counts)
                users = {seat: (user if seat == own_seat else new_guest()).pk for seat in seats}
                for model, batch in _spooled(spool):
                    ready = [reading.values(model, r) if isinstance(r, dict) else r for r in batch]
                    _insert(model, ready, users)
                placement.stand_in_for_starters(reading.ids[Campaign][0])
                placement.follow_copies(reading.ids[Campaign][0])
                director = Seat.objects.select_related("campaign").get(pk=own_seat)
                _tell_of_notes_left_behind(director)
                if any("numbered_by_hand" not in row for row in reading.rows(CastMember)):
                    infer_typed_numbers(director.campaign_id)
                index_the_unindexed(campaign=director.campaign_id)
                check_playable(director)
        except (IntegrityError, DataError) as error:
            cause = str(error).partition("\n")[0][:200]
            raise Damaged(f"its rows contradict one another ({cause})") from None
        self.director, self.notes = director, placement.notes


def _tell_of_notes_left_behind(director: Seat) -> None:
    """The file does not say who had private notes, so tell everyone whose notes are not in it."""
    others = director.campaign.seats.exclude(pk=director.pk)
    others = others.exclude(pk__in=Note.objects.filter(audience=Audience.PRIVATE).values("author"))
    others.exclude(pk__in=PrivateNote.objects.values("seat")).update(notes_stayed_behind=True)


def _prepare(reading: Reading, spool: IO[bytes]) -> Iterator[None]:
    """Write the renumbered rows to the spool. One that needs a Pack's ids is written unchanged."""
    for number, model in enumerate(tables()):
        for batch in raw_tables.batches(reading.rows(model)):
            ready: list[list[Any] | Row] = []
            for row in batch:
                try:
                    ready.append(reading.values(model, row))
                except NeedsContentIds:
                    ready.append(row)
                yield
            pickle.dump((number, ready), spool)


def _spooled(spool: IO[bytes]) -> Iterator[tuple[Table, list[Any]]]:
    end = spool.tell()
    spool.seek(0)
    while spool.tell() < end:
        number, batch = pickle.load(spool)
        yield tables()[number], batch


def _copy_pictures(reading: Reading, table_id: int) -> Iterator[None]:
    for name in sorted(reading.pictures):
        pictures.save(table_id, name, reading.read_picture(name))
        yield


def _insert(model: Table, rows: list[list[Any]], users: dict[int, int]) -> None:
    behind = left_behind(model)
    for row in rows:
        row += [
            users[row[0]] if (model, field.name) == (Seat, "user") else default_of(field)
            for field in behind
        ]
    raw_tables.insert(model, [model._meta.pk, *columns(model), *behind], rows)

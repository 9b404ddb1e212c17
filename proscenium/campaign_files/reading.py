"""A file's rows, checked and renumbered. Nothing here writes to the database."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import IO, Any

from django.db import models
from django.utils import timezone
from PIL import Image

from campaigns.engine.portable.moving import moved
from campaigns.engine.portable.tables import (
    Table,
    columns,
    held_in,
    is_content,
    label_of,
    left_behind,
    tables,
)
from campaigns.models import Campaign, Seat
from proscenium.campaign_files import packs
from proscenium.campaign_files.archive import Archive, picture_member
from proscenium.campaign_files.errors import Damaged, TooLarge, TooNew
from proscenium.campaign_files.versions import Row
from rules import limits
from rules.codec import BadValue, Convert, decoder, for_database

_STORED_AS_READ = (models.BooleanField, models.IntegerField, models.CharField, models.TextField)


class NeedsContentIds(Exception):
    """The row names a Pack, an entry or a user, and those get their ids as it is saved."""


class Reading:
    """A number in the file can only become one of `ids`, so no row can point at another table."""

    def __init__(self, file: IO[bytes]) -> None:
        self.archive = Archive(file)
        self._models = {label_of(model): model for model in (*tables(), *packs.content_models())}
        if unknown := self.archive.tables.keys() - self._models.keys():
            raise TooNew(f"it holds {min(unknown)}, which this one does not know")
        self.ids: dict[Table, Sequence[int]] = {}
        self.counts: dict[Table, int] = dict.fromkeys(self._models.values(), 0)
        self.pictures: set[str] = set()
        self.ruleset = ""
        self.row: Mapping[str, Any] = {}
        self._readers: dict[Table, dict[str, tuple[Any, Convert]]] = {
            model: {field.name: (field, self._column_reader(field)) for field in columns(model)}
            for model in tables()
        }

    def rows(self, model: Table) -> Iterator[Row]:
        read = self.archive.tables.get(label_of(model))
        return read() if read else iter(())

    def count(self) -> Iterator[None]:
        """A first pass, which finds a cut or garbled file before anything is made of it."""
        for model in self.counts:
            for _ in self.rows(model):
                self.counts[model] += 1
                yield
        if self.counts[Campaign] != 1:
            raise Damaged("it does not hold exactly one campaign")
        if self.counts[Seat] > limits.CAMPAIGN_SEATS:
            raise TooLarge("its number of seats", f"{limits.CAMPAIGN_SEATS:,}")
        ruleset = next(self.rows(Campaign)).get("ruleset")
        if not isinstance(ruleset, str) or ruleset not in packs.RULESETS:
            raise TooNew("its campaign is for a ruleset that this one does not have")
        self.ruleset = ruleset
        seats = (seat for seat in self.rows(Seat) if seat["id"] == self.archive.director)
        if not any(seat.get("is_director") and not seat.get("removed") for seat in seats):
            raise Damaged("it names no Director")

    def values(self, model: Table, row: Row) -> list[Any]:
        """The row's id and then its `columns`, as the database stores them."""
        readers, self.row = self._readers[model], row
        if unknown := row.keys() - readers.keys() - {"id"}:
            place = f"{label_of(model)}.{min(unknown)[:60]}"
            if min(unknown) in (field.name for field in left_behind(model)):
                raise Damaged(f"it holds {place}, which no campaign file does")
            raise TooNew(f"it holds {place}, which this one does not know")
        values: list[Any] = [self.id(model, row["id"])]
        needs_content = False
        for name, (field, read) in readers.items():
            try:
                values.append(read(row[name]) if name in row else default_of(field))
            except NeedsContentIds:
                needs_content = True  # Read on, since a later column may name a picture to copy.
            except (BadValue, RecursionError) as error:
                bad = error if isinstance(error, BadValue) else BadValue("is nested too deep")
                place = f"row {row['id']:,} of {label_of(model)}"
                raise Damaged(f"in {place}, {bad.within(name)}") from None
        if needs_content:
            raise NeedsContentIds
        return values

    def _column_reader(self, field: Any) -> Convert:
        decode = decoder(field)
        if kind := held_in(field.model).get(field.name):
            return lambda raw: for_database(
                field, decode(None if raw is None else moved(kind, raw, self))
            )
        if field.is_relation:
            return lambda raw: self._link(field.related_model, decode(raw))
        if isinstance(field, _STORED_AS_READ):
            return decode
        return lambda raw: for_database(field, decode(raw))

    def _link(self, target: Table, number: int | None) -> int | None:
        if number is not None and number < 1:
            raise BadValue("names no row")
        return number and self.id(target, number)

    def id(self, model: Table, old: int) -> int:
        if old < 1:  # It was gone before the campaign was exported.
            return old
        if old > self.counts.get(model, 0):
            raise BadValue(f"names a row of {label_of(model)} that is not in the file")
        if is_content(model) and model not in self.ids:
            raise NeedsContentIds
        return self.ids[model][old - 1]

    def picture(self, name: str) -> str:
        self.pictures.add(name)
        return name

    def read_picture(self, name: str) -> bytes:
        """It is kept as it is, so it must be what this site would have drawn: a plain WebP."""
        content = self.archive.read(picture_member(name), limits.STORED_PICTURE_BYTES)
        try:
            with Image.open(BytesIO(content), formats=["WEBP"]) as image:
                if max(image.size) > limits.MAP_SIDE:  # No other picture is kept as large.
                    raise ValueError
                image.load()
                plain = not ({"exif", "xmp"} & image.info.keys())
        except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError):
            plain = False
        if not plain or int.from_bytes(content[4:8], "little") + 8 != len(content):
            raise Damaged(f"{picture_member(name)} is not a whole picture")
        return content


def default_of(field: Any) -> Any:
    """For a column that the file is too old to have, or that no file has."""
    value = timezone.now() if getattr(field, "auto_now_add", False) else field.get_default()
    if not (field.has_default() or field.null or (field.blank and value is not None)):
        raise BadValue("is missing")
    return for_database(field, value)


def verify(file: IO[bytes]) -> Iterator[None]:
    """All the checks of an import that need no database, a row at each step."""
    reading = Reading(file)
    reading.counts |= {
        model: reading.archive.counts.get(label_of(model), 0) for model in reading.counts
    }
    reading.ruleset = next(reading.rows(Campaign))["ruleset"]
    reading.ids = {model: range(1, count + 1) for model, count in reading.counts.items()}
    for model in tables():
        for row in reading.rows(model):
            reading.values(model, row)
            yield
    packs.read_packs(reading.archive, reading.ruleset)
    for name in reading.pictures:
        reading.read_picture(name)

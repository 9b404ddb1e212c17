"""Writing a campaign's file, a row at a time and without holding up play."""

import json
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from campaigns.engine import pictures
from campaigns.engine.portable.moving import moved
from campaigns.engine.portable.tables import (
    Table,
    columns,
    held_in,
    is_content,
    label_of,
    rows_of,
    unaccounted,
)
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Campaign, Seat
from proscenium.archives import as_json
from proscenium.campaign_files import archive, versions
from proscenium.campaign_files.errors import CampaignFileError
from proscenium.campaign_files.progress import Progress, reported
from proscenium.campaign_files.reading import verify
from proscenium.campaign_files.versions import Row
from proscenium.raw_tables import BATCH, snapshot
from rules.codec import BadValue, Convert, encode
from rules.files.pack_json import write_json
from rules.models import Pack


class CannotExport(CampaignFileError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"This campaign cannot be exported. {str(cause).rstrip('.')}.")


def export_campaign(*, director: Seat, file: IO[bytes], with_private: bool = False) -> None:
    """Write what this Director may read, or everything."""
    for _ in export_steps(director=director, file=file, with_private=with_private):
        pass


def export_steps(
    *, director: Seat, file: IO[bytes], with_private: bool = False
) -> Iterator[Progress]:
    """The file is read back, since its owner may be about to delete the campaign."""
    with snapshot(), ZipFile(file, "w") as zipped:
        export = _Export(director, zipped, with_private)
        size = sum(map(len, export.ids.values()))
        yield from reported(export.write(), size, "Packing the story", 0, 55)
    try:
        yield from reported(verify(file), size, "Checking the file", 55, 100)
    except CampaignFileError as error:
        raise CannotExport(f"Its file would be refused on import. {error}") from None


class _Export:
    """Numbers each table's rows from 1, so a file says nothing of the install that it left."""

    def __init__(self, director: Seat, zipped: ZipFile, with_private: bool) -> None:
        self.campaign = Campaign.objects.get(pk=director.campaign_id)
        self.director, self.zip, self.ruleset = director, zipped, self.campaign.ruleset
        self.row: Mapping[str, Any] = {}
        self.everything = rows_of(self.campaign.pk, None)
        reader = Viewer.of(director)
        self.rows = self.everything if with_private else rows_of(self.campaign.pk, reader)
        # Arrays take eight bytes a row, which keeps a long campaign's export small in memory.
        self.ids = {
            model: array("q", rows.order_by("pk").values_list("pk", flat=True).iterator(BATCH))
            for model, rows in self.rows.items()
        }
        self.content: dict[Table, dict[int, Row]] = defaultdict(dict)
        self.gone: dict[Table, dict[int, int]] = defaultdict(dict)
        self.pictures: set[str] = set()
        self.counts: dict[str, int] = {}

    def write(self) -> Iterator[None]:
        for model in sorted(self.rows, key=label_of):
            if self.ids[model]:
                yield from self._add_table(model, self._plain_rows(model))
        for starter in self.campaign.packs.filter(is_starter=True).order_by("uuid"):
            self.id(Pack, starter.pk)
        for model in sorted(self.content, key=label_of):
            yield from self._add_table(model, self.content[model].values())
        for pk, row in self.content[Pack].items():
            self._add(archive.pack_member(row["id"]), write_json(Pack.objects.get(pk=pk)).encode())
        for name in sorted(self.pictures):
            content = pictures.read(self.campaign.pk, name)
            self._add(archive.picture_member(name), content, ZIP_STORED)
        director = self.id(Seat, self.director.pk)
        manifest = archive.Manifest(archive.FORMAT, versions.VERSION, director, self.counts)
        self._add(archive.MANIFEST, as_json(manifest).encode())

    def id(self, model: Table, old: int) -> int:
        """A row that is gone gets a negative number, which no database gives out."""
        gone = self.gone[model]
        return self._find(model, old) or gone.setdefault(old, -1 - len(gone))

    def picture(self, name: str) -> str:
        if not pictures.exists(self.campaign.pk, name):
            return ""
        self.pictures.add(name)
        return name

    def _find(self, model: Table, old: int) -> int | None:
        if is_content(model):
            return self._find_content(model, old)
        ids = self.ids[model]
        at = bisect_left(ids, old)
        return at + 1 if at < len(ids) and ids[at] == old else None

    def _find_content(self, model: Table, old: int) -> int | None:
        """Packs and entries are numbered as they are met, and each brings its whole Pack."""
        if old not in self.content.get(model, ()):
            found: Any = model._base_manager.filter(pk=old).first()
            if found is None:
                return None
            if model is Pack:
                row = {"starter": found.is_starter}
            else:
                row = {"pack": self.id(Pack, found.pack_id), "uuid": str(found.uuid)}
            self.content[model][old] = {"id": len(self.content[model]) + 1, **row}
        number: int = self.content[model][old]["id"]
        return number

    def _plain_rows(self, model: Table) -> Iterator[Row]:
        if fault := next(unaccounted(model), None):
            raise CannotExport(fault)
        writers = {field.name: self._column_writer(field) for field in columns(model)}
        rows = self.rows[model].order_by("pk").values(*writers)
        for number, self.row in enumerate(rows.iterator(BATCH), 1):
            plain: Row = {"id": number}
            for name, value in self.row.items():
                try:
                    plain[name] = None if value is None else writers[name](value)
                except BadValue as bad:
                    raise CannotExport(f"In {label_of(model)}, {bad.within(name)}") from None
            yield plain

    def _column_writer(self, field: Any) -> Convert:
        if kind := held_in(field.model).get(field.name):
            return lambda value: moved(kind, value, self)
        if field.is_relation:
            return lambda value: self._link(field, value)
        return lambda value: encode(field, value, before_time=" ")

    def _link(self, field: Any, old: int) -> int | None:
        """None for an optional link to a row that is private, and so left out."""
        target = field.related_model
        found = self._find(target, old)
        if not (found or (field.null and self.everything[target].filter(pk=old).exists())):
            raise BadValue("points outside the campaign")
        return found

    def _add_table(self, model: Table, rows: Iterable[Row]) -> Iterator[None]:
        label = label_of(model)
        with self.zip.open(_part(archive.table_member(label)), "w", force_zip64=True) as member:
            for row in rows:
                member.write(f"{_ENCODER.encode(row)}\n".encode())
                self.counts[label] = row["id"]
                yield

    def _add(self, name: str, content: bytes, packing: int = ZIP_DEFLATED) -> None:
        self.zip.writestr(_part(name, packing), content)


_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _part(name: str, packing: int = ZIP_DEFLATED) -> ZipInfo:
    """Undated, so that the same campaign always makes the same bytes."""
    part = ZipInfo(name)
    part.compress_type, part.external_attr = packing, 0o644 << 16
    return part

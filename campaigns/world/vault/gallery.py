"""A vault's pictures in a campaign: those that it has, and the files of those to come."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from hashlib import sha256

from django.db.models import Q

from campaigns.engine import pictures
from campaigns.engine.redrawing import PictureError
from campaigns.models import Attachment, Mention
from campaigns.world.journal.attachments import LONGEST_SIDE
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.stored_links import key_for
from campaigns.world.vault.file_names import safe, stem_of
from campaigns.world.vault.pages import Picture, Remark, Tell
from campaigns.world.vault.reading import Vault
from campaigns.world.vault.redrawing import Redrawer
from rules.text import loose


class Gallery:
    def __init__(self, names: Names, vault: Vault) -> None:
        self.table_id, self._vault = names.table_id, vault
        shown = Mention.objects.filter(note__in=names.pages, attachment__isnull=False)
        rows = Attachment.objects.filter(campaign=self.table_id).order_by("-pk")
        self._rows = list(rows.filter(Q(author=None) | Q(pk__in=shown.values("attachment"))))
        self._by_digest: dict[str, list[Attachment]] = defaultdict(list)
        for row in self._rows:
            self._by_digest[row.digest].append(row)
        self.kept = {each: same for each in vault.pictures if (same := self._the_same(each))}
        # Redrawn, and with no row yet.
        self.drawn: dict[Picture, Attachment] = {}
        self.broken: set[Picture] = set()

    def has(self, picture: Picture) -> bool:
        return picture in self.kept

    def _the_same(self, picture: Picture) -> Attachment | None:
        """Not one with another name, which Players would read in place of this one's."""
        rows = [*self._by_digest.get(picture.digest, ()), *self._exported_as(picture)]
        name = _exported_name(picture.name)
        # An export numbers namesakes.
        for wanted in (name, re.sub(r"(?: [0-9]+)\Z", "", name)):
            if row := next((each for each in rows if _exported_name(each.name) == wanted), None):
                return row
        return None

    def _exported_as(self, picture: Picture) -> list[Attachment]:
        alike = self._by_size.get(picture.file.size, [])
        digests = (sha256(pictures.read(self.table_id, row.picture)).hexdigest() for row in alike)
        return [row for row, each in zip(alike, digests, strict=True) if each == picture.digest]

    @cached_property
    def _by_size(self) -> dict[int, list[Attachment]]:
        found = defaultdict(list)
        for row in filter(lambda row: row.picture, self._rows):
            with suppress(OSError):
                found[(pictures.folder(self.table_id) / row.picture).stat().st_size].append(row)
        return found

    def draw(self, wanted: list[Picture], tell: Tell) -> None:
        wanted = [each for each in wanted if each not in self.drawn and each not in self.broken]
        with closing(Redrawer(LONGEST_SIDE)) as redrawer:
            for done, picture in enumerate(wanted):
                tell("Redrawing the pictures", 25 + 65 * done // len(wanted))
                try:
                    self._set_aside(picture, redrawer.redraw(picture.file.read()))
                except PictureError as error:
                    self.broken.add(picture)
                    self._vault.remarks.add(Remark.PICTURE, picture.file.path, str(error))

    def _set_aside(self, picture: Picture, content: bytes) -> None:
        self.drawn[picture] = Attachment(
            campaign_id=self.table_id,
            name=picture.name,
            key=key_for(picture.name),
            picture=pictures.set_aside(self.table_id, content),
            digest=picture.digest,
        )

    @contextmanager
    def tidying(self) -> Iterator[None]:
        """Afterwards the only files left are those whose rows were committed."""
        try:
            yield
        finally:
            rows = Attachment.objects.filter(campaign=self.table_id)
            saved = set(rows.values_list("picture", flat=True)) if self.drawn else set()
            for row in self.drawn.values():
                if row.picture not in saved:
                    pictures.discard(self.table_id, row.picture)
                pictures.settle(self.table_id, row.picture)


def _exported_name(name: str) -> str:
    return loose(safe(stem_of(name)))

"""Adding a picture for pages to embed."""

import hashlib
import re
from datetime import timedelta
from functools import partial
from itertools import chain, count
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from campaigns.engine import pictures
from campaigns.engine.runner.acting import check_open
from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Attachment, Mention, Seat
from campaigns.world.journal import attachments
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.stored_links import key_for, typable
from campaigns.world.journal.writing import locked_journal
from rules import limits

# As long as a browser keeps a draft that may embed it.
UNUSED_FOR = timedelta(days=30)
_LONGEST_STEM = 80
_EXTENSIONS = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic", ".bmp"}


def attach(seat: Seat, upload: UploadedFile) -> Attachment:
    """The same file, sent again, gives the same Attachment."""
    check_open(seat.campaign)
    digest = hashlib.file_digest(upload.file, "sha256").hexdigest()  # type: ignore[call-overload]
    picture = pictures.redraw(upload, attachments.LONGEST_SIDE)
    with locked_journal(seat) as names:
        same = attachments.usable(names.table_id, names.viewer).filter(digest=digest).last()
        if same and attachments.called(names, same.name) == same:
            return same
        _make_room(seat)
        name = _free_name(names, upload.name or "")
        return Attachment.objects.create(
            campaign_id=names.table_id,
            author=seat,
            name=name,
            key=key_for(name),
            picture=pictures.keep(names.table_id, picture),
            digest=digest,
        )


def _make_room(seat: Seat) -> None:
    """Drop the seat's pictures that no page has ever embedded, once no draft can want them."""
    own = Attachment.objects.filter(author=seat)
    is_embedded = Exists(Mention.objects.filter(attachment=OuterRef("pk")))
    for unused in own.filter(~is_embedded, saved_at__lt=timezone.now() - UNUSED_FOR):
        transaction.on_commit(partial(pictures.discard, seat.campaign_id, unused.picture))
        unused.delete()
    most = limits.PICTURES_OF_A_DIRECTOR if seat.is_director else limits.PICTURES_OF_A_PLAYER
    if own.count() >= most:
        raise Refusal(f"Your seat has added its {most:,} pictures. Use one again with ![[.")


def _free_name(names: Names, file_name: str) -> str:
    """Every pasted picture is called image.png. Only pictures that the writer knows of count."""
    path = PurePosixPath(" ".join(re.sub(r"[%`*<>\\]", " ", typable(file_name)).split()))
    stem = path.stem[:_LONGEST_STEM].strip() or "picture"
    suffix = path.suffix if path.suffix.lower() in _EXTENSIONS else ".webp"
    own = set(attachments.usable(names.table_id, names.viewer).values_list("key", flat=True))
    tried = (f"{stem}{mark}{suffix}" for mark in chain([""], (f" {n}" for n in count(2))))
    return next(e for e in tried if key_for(e) not in own and not attachments.called(names, e))

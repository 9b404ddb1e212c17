"""Telling the apps above that a Pack has changed, since this one may not import them."""

from uuid import uuid4

from django.db import transaction
from django.dispatch import Signal

from rules.models import Pack

# Sent after the commit, with `pack_id`.
content_changed = Signal()


def announce_change(pack: Pack) -> None:
    """Call inside the transaction that changes the Pack. A failing receiver is only logged."""
    pack_id, pack.revision = pack.pk, uuid4()
    Pack.objects.filter(pk=pack_id).update(revision=pack.revision)
    transaction.on_commit(lambda: content_changed.send_robust(Pack, pack_id=pack_id))

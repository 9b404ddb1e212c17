"""A page's panels are projected again at every Event. A long page's text is kept meanwhile."""

import pickle
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from campaigns.engine.locking import leave_the_queue
from campaigns.engine.state import TableState, remembered
from campaigns.models import Mention, Note
from campaigns.world.journal.directory import Directory
from campaigns.world.journal.mentions import Names, public_name
from campaigns.world.journal.revelations import told_to
from rules import limits
from rules.remembering import digest

Read = TypeVar("Read")

# Characters. A shorter page is filled in about as quickly as it would be looked up.
LONG = 10_000
_KEPT_BYTES = 32 * limits.MB
_OWN = ("pk", "saved_at", "title", "audience", "binned", "member_id", "author_id", "picture")
_MENTION = ("member", "target__member", "number", "words", "target", "attachment__picture")
_TARGET = ("target__title", "target__audience", "target__binned", "attachment__name")


def kept_if_long(work: Callable[[Names, Note], Read]) -> Callable[[Names, Note], Read]:
    """Whatever `work` reads beyond the note and its past must be part of `_basis`."""

    @cached(LRUCache(_KEPT_BYTES, lambda read: len(pickle.dumps(read)) + 400), _basis, Lock())
    def kept(names: Names, note: Note) -> Read:
        leave_the_queue()
        return work(names, note)

    @wraps(work)
    def read(names: Names, note: Note) -> Read:
        size = len(note.text) + sum(len(each["text"]) for each in note.secrets or ())
        return kept(names, note) if size > LONG else work(names, note)

    return read


def _basis(names: Names, note: Note) -> Hashable:
    mentions, member_ids = _mentioned(names.state, note.pk)
    facts = (
        [getattr(note, name) for name in _OWN],
        [_known_of(names, pk) for pk in (note.member_id, *member_ids)],
        [(each.pk, each.title, each.is_out) for each in names.handouts],
        [(each.pk, each.name, each.is_director, each.removed) for each in names.state.all_seats],
        list(told_to(names.viewer).filter(note=note).values_list("pk", flat=True)),
        note.secrets,
    )
    return names.viewer, mentions, digest(note.text), digest(repr(facts))


@remembered
def _mentioned(state: TableState, note_id: int) -> tuple[bytes, list[int]]:
    """A digest of its mentions and the pages that they name, and the Characters among them."""
    mentions = Mention.objects.filter(note=note_id).order_by("number")
    rows = list(mentions.values_list(*_MENTION, *_TARGET))
    return digest(repr(rows)), sorted({pk for row in rows for pk in row[:2] if pk})


def _known_of(names: Directory, member_id: int | None) -> tuple[Any, ...]:
    member = names.subject(member_id=member_id) if member_id else None
    return (names.name(member), public_name(member), member.is_secret) if member else ()  # type: ignore[union-attr]

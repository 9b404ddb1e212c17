"""`Note.source_digest`: the file as it was imported, and then the page as that import left it.

The first half says whether the vault has changed since, and the second whether the page has.
Neither holds an id, so both survive a move to another site.
"""

import json
from hashlib import sha256

from campaigns.models import Note
from campaigns.world.journal.secrets import Body
from campaigns.world.vault.pages import Page

_HALF = 32


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:_HALF]


def of_file(page: Page) -> str:
    return _digest(page.raw, [each.digest for each in page.pictures])


def of_note(note: Note) -> str:
    """Revealing a secret is no edit."""
    return _digest(note.title, note.topic, Body.of(note).parts)


def as_imported(note: Note) -> str:
    return note.source_digest[:_HALF]


def is_edited(note: Note) -> bool:
    """A page that was made here always is."""
    return note.source_digest[_HALF:] != of_note(note)

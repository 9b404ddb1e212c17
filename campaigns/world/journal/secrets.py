"""The secrets inside a note. Each is its writer's and the Directors' alone.

They are stored beside the text and not in it, so no edit of the text can lay one bare, and what
a Player is given cannot depend on them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Note, NoteVersion
from rules.secret_text import Secret, split, weave
from rules.typed_json import from_json, to_json

# A mention, a word or any one character. No secret is put back inside one.
_TOKEN = re.compile(r"\[\[#[0-9][^\[\]\n]*\]\]|[A-Za-z]+|.", re.DOTALL)
# The `secrets` of a Note or a NoteVersion.
Secrets = tuple[Secret, ...]


@dataclass(frozen=True)
class Body:
    """What a note says, with its mentions as they are stored."""

    text: str
    secrets: Secrets

    @classmethod
    def of(cls, page: Note | NoteVersion) -> "Body":
        if page.secrets is not None:
            return cls(page.text, from_json(Secrets, page.secrets))
        text, secrets = split(page.text)
        author = _sole_writer(page if isinstance(page, Note) else page.note) if secrets else 0
        return cls(text, tuple(replace(each, author=author) for each in secrets))

    def read_by(self, viewer: Viewer) -> "Body":
        return Body(self.text, tuple(each for each in self.secrets if may_read(viewer, each)))

    @property
    def parts(self) -> list[str]:
        return [self.text, *(secret.core for secret in self.secrets)]

    @property
    def columns(self) -> dict[str, object]:
        return {"text": self.text, "secrets": to_json(self.secrets, Secrets)}


def may_read(viewer: Viewer, secret: Secret) -> bool:
    return viewer.is_director or (secret.author != 0 and secret.author == viewer.seat_id)


def text_for(viewer: Viewer, page: Note | NoteVersion) -> str:
    """The text with the viewer's secrets put back in.

    A stray `%%` is always escaped for a Director, or it would pair with the next one they type.
    """
    body = Body.of(page).read_by(viewer)
    if viewer.is_director or body.secrets or split(body.text)[1]:
        return weave(body.text, body.secrets)
    return body.text


def _sole_writer(note: Note) -> int:
    """Old notes keep secrets in the text, with no author. It is known only if one seat wrote."""
    others = note.editor_id != note.author_id or note.versions.exclude(editor=note.author_id)
    return 0 if others else note.author_id


def carried(secrets: Iterable[Secret], old: str, new: str) -> list[Secret]:
    """Move secrets into the edited text, each to just after the last unchanged word before it."""
    if not (secrets := list(secrets)) or old == new:
        return secrets
    places = _places_kept(_TOKEN.findall(old), _TOKEN.findall(new))
    return [
        replace(each, at=places[next(at for at in range(each.at, -1, -1) if at in places)])
        for each in (replace(each, at=max(0, min(each.at, len(old)))) for each in secrets)
    ]


def _places_kept(old: list[str], new: list[str]) -> dict[int, int]:
    """Map the offsets at which unchanged tokens start and end, from the old text to the new."""
    same = len(list(takewhile(bool, map(eq, old, new))))
    matches = SequenceMatcher(None, old[same:], new[same:]).get_matching_blocks()
    runs = [(0, 0, same), *((same + a, same + b, size) for a, b, size in matches)]
    before, after = ([0, *accumulate(map(len, tokens))] for tokens in (old, new))
    # Reversed, so that where words were only added, a secret stays with those that it followed.
    return {before[a + n]: after[b + n] for a, b, size in reversed(runs) for n in range(size + 1)}

"""The secrets inside a note. Each is its writer's and the Directors' alone.

They are stored beside the text and not in it, so no edit of the text can lay one bare, and what
a Player is given cannot depend on them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import Match
from itertools import accumulate

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Note, NoteVersion
from rules import front_matter
from rules.matching import Matcher, alike_at_first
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
    runs = [Match(0, 0, 0), *(run for run in _unchanged(old, new) if run.size)]
    ends = [run.a + run.size for run in runs]

    def moved(at: int) -> int:
        # The earlier of two, so that where words were only added, it stays with those it followed.
        index = bisect_left(ends, at)
        run = runs[index] if index < len(runs) and runs[index].a <= at else runs[index - 1]
        return run.b + min(at - run.a, run.size)

    head = front_matter.length(new)
    return [_clear_of_head(replace(e, at=moved(max(0, e.at))), new, head) for e in secrets]


def _clear_of_head(secret: Secret, text: str, head: int) -> Secret:
    """Anywhere in front matter but a property's value, it would spoil that for its own readers."""
    has_body = head < len(text)
    if not head or (secret.at >= head and has_body):
        return secret
    before = text[: secret.at].rpartition("\n")[2]
    after = text[secret.at : head].partition("\n")[0]
    line = ":" in before and front_matter.LINE.fullmatch(before + secret.text + after)
    if line and line[1] not in front_matter.RESERVED:
        return secret
    return replace(secret, at=head, text=f"{secret.core}\n\n" if has_body else f"\n\n{secret.core}")


def _unchanged(old: str, new: str) -> Iterator[Match]:
    """Runs of characters, in order: whole lines, and the tokens of the lines between those."""
    lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    matcher, a, b = Matcher(), 0, 0
    for run in _runs(Matcher(str.isspace), *lines):
        tokens = _TOKEN.findall(old[a : run.a]), _TOKEN.findall(new[b : run.b])
        yield from (Match(a + e.a, b + e.b, e.size) for e in _runs(matcher, *tokens))
        yield run
        a, b = run.a + run.size, run.b + run.size


def _runs(matcher: Matcher, old: list[str], new: list[str]) -> Iterator[Match]:
    same = alike_at_first(old, new)
    before, after = ([0, *accumulate(map(len, parts))] for parts in (old, new))
    yield Match(0, 0, before[same])
    for a, b, size in matcher.runs(old[same:], new[same:]):
        yield Match(before[same + a], after[same + b], before[same + a + size] - before[same + a])

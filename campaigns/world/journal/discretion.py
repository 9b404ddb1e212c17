"""Warnings before a shared note is saved with words that were not meant for the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import chain, islice

from django.utils.text import Truncator

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.true_names import giveaway
from campaigns.models import Note
from campaigns.models.journal import Audience
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.versions import MOST_VERSIONS, Page, readable_versions
from rules.secret_text import Secret
from rules.text import fold

# A match of this many characters counts as copied. A shorter line counts only if it matches whole.
PHRASE = 24
SHORTEST_LINE = 4
# Of earlier versions. The table is locked while they are read.
MOST_CHARACTERS = 3_000_000


class Discretion:
    """Create it before the note is changed, and ask for its `warning` afterwards."""

    def __init__(self, names: Names, note: Note) -> None:
        self.names, self.note, self.before = names, note, copy(note)
        self.public_before = self._public_text()

    def warning(self) -> str:
        if self.note.audience != Audience.SHARED:
            return ""
        reasons = list(self._copied())
        # Never for a Player, who could try names until one was refused.
        if self.names.viewer.is_director:
            added, removed = self._changed_in_public()
            named = giveaway(self.names.state, added, before=removed)
            advice = "Type @ to mention them instead, and Players read only what they know."
            reasons += [named, advice] if named else []
        return " ".join(reasons)

    def _copied(self) -> Iterator[str]:
        """Lines are first compared as stored, so that those which versions share cost nothing."""
        known, drafts, secrets = set[str](), set[str](), set[str]()
        for page in self._past():
            body = Body.of(page).read_by(self.names.viewer)
            lines = {page.title, *body.text.splitlines()}
            # Whoever changes a note's readers means to share what it says now.
            if page is self.before or page.audience == Audience.SHARED:
                known |= lines
            elif self.before.audience == Audience.SHARED:
                drafts |= lines
            secrets.update(each.core for each in body.secrets)
        new = [e for e in (self.note.title, *self.note.text.splitlines()) if e not in known]
        if not (new and (secrets or drafts - known)):
            return
        mentions = list(self.note.mentions.all())

        def plain(lines: Iterable[str]) -> str:
            return self.names.as_plain("\n".join(lines), mentions)

        text, besides = plain(new), lambda: plain(known)
        if line := _repeated(text, plain(drafts - known), besides):
            yield f"This comes from a version that was not shared: “{line}”"
        if line := _repeated(text, plain(Secret(0, core).words for core in secrets), besides):
            yield f"This was in a secret, and no longer is: “{line}”"

    def _past(self) -> Iterator[Page]:
        yield self.before
        characters = 0
        for page in islice(readable_versions(self.before, self.names.viewer), MOST_VERSIONS):
            yield page
            if (characters := characters + len(page.text)) > MOST_CHARACTERS:
                return

    def _changed_in_public(self) -> tuple[str, str]:
        """The lines that were added and those that went. The rest would only cancel out."""
        now, before = (Counter(e.split("\n")) for e in (self._public_text(), self.public_before))
        return "\n".join((now - before).elements()), "\n".join((before - now).elements())

    def _public_text(self) -> str:
        """As a Player's editor has it, which shows the name behind a label."""
        note, public = self.note, Names(self.names.state, AUDIENCE)
        if note.audience != Audience.SHARED or not self.names.viewer.is_director:
            return ""
        return f"{note.title}\n{public.as_typed(Body.of(note).text, note.mentions.all())}"


def _repeated(text: str, hidden: str, besides: Callable[[], str]) -> str:
    """The first line that newly has a phrase, or a whole short line, of the hidden text."""
    sought = _Sought(_pieces(hidden))
    found = {line: sought.within(fold(line)) for line in text.splitlines()} if hidden else {}
    if not (copied := set[str]().union(*found.values())):
        return ""
    known = "\n".join(map(fold, set(besides().splitlines())))
    copied -= _Sought(copied).within(known)
    line = next((line for line, pieces in found.items() if pieces & copied), "")
    return Truncator(line.strip()).chars(80)


def _pieces(text: str) -> set[str]:
    lines = [e for e in map(fold, set(text.splitlines())) if len(e) >= SHORTEST_LINE]
    starts = ((line, range(max(1, len(line) - PHRASE + 1))) for line in lines)
    return {line[at : at + PHRASE] for line, each in starts for at in each}


class _Sought:
    """Many pieces of text, all looked for in one pass."""

    def __init__(self, pieces: set[str]) -> None:
        self._pieces = pieces
        # The lengths of the short ones, by how they begin.
        self._short: dict[str, set[int]] = {}
        for piece in pieces:
            if len(piece) < PHRASE:
                self._short.setdefault(piece[:SHORTEST_LINE], set()).add(len(piece))

    def within(self, text: str) -> set[str]:
        places = range(len(text))
        phrases = (text[at : at + PHRASE] for at in places)
        short = (
            text[at : at + length]
            for at in (places if self._short else ())
            for length in self._short.get(text[at : at + SHORTEST_LINE], ())
        )
        return self._pieces.intersection(chain(phrases, short))

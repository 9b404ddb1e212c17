"""Warnings before a shared note is saved with words that were not meant for the table."""

from collections.abc import Iterable
from itertools import islice

from django.utils.text import Truncator

from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.engine.true_names import giveaway
from campaigns.models import Note
from campaigns.models.journal import Audience
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.versions import MOST_VERSIONS, Page, readable_versions
from rules.text import fold

# A match of this many characters counts as copied. A shorter line counts only if it matches whole.
PHRASE = 24
SHORTEST_LINE = 4


class Discretion:
    """Create it before the note is changed, and ask for its `warning` afterwards."""

    def __init__(self, names: Names, note: Note) -> None:
        self.names, self.note = names, note
        self.public_before = self._public_text()
        mentions = list(note.mentions.all())
        self.open: list[str] = []
        self.drafts: list[str] = []
        self.secrets: list[str] = []
        pages: list[Page] = [note, *islice(readable_versions(note, names.viewer), MOST_VERSIONS)]
        for page in pages:
            body = Body.of(page).read_by(names.viewer)
            # Whoever changes a note's readers means to share what it says now.
            meant = page is note or page.audience == Audience.SHARED
            text = f"{page.title}\n{names.as_plain(body.text, mentions)}"
            (self.open if meant else self.drafts).append(text)
            self.secrets += [names.as_plain(each.words, mentions) for each in body.secrets]
        if note.audience != Audience.SHARED:
            self.drafts = []

    def warning(self) -> str:
        if self.note.audience != Audience.SHARED:
            return ""
        text = self.names.as_plain(self.note.text, self.note.mentions.all())
        text, reasons = f"{self.note.title}\n{text}", []
        if line := _repeated(text, self.drafts, besides=self.open):
            reasons.append(f"This comes from a version that was not shared: “{line}”")
        if line := _repeated(text, self.secrets, besides=self.open):
            reasons.append(f"This was in a secret, and no longer is: “{line}”")
        # Never for a Player, who could try names until one was refused.
        if self.names.viewer.is_director:
            named = giveaway(self.names.state, self._public_text(), before=self.public_before)
            advice = "Type @ to mention them instead, and Players read only what they know."
            reasons += [named, advice] if named else []
        return " ".join(reasons)

    def _public_text(self) -> str:
        """As a Player's editor has it, which shows the name behind a label."""
        note, public = self.note, Names(self.names.state, AUDIENCE)
        if note.audience != Audience.SHARED:
            return ""
        return f"{note.title}\n{public.as_typed(Body.of(note).text, note.mentions.all())}"


def _repeated(text: str, hidden: Iterable[str], *, besides: list[str]) -> str:
    """The first line that newly has a phrase, or a whole short line, of the hidden texts."""
    known = _lines(besides)
    kept = _lines(hidden) - known
    phrases = _phrases(kept) - _phrases(known) if kept else set()
    short = [each for each in kept if SHORTEST_LINE <= len(each) < PHRASE]
    short = [each for each in short if not any(each in line for line in known)]
    for line in text.splitlines() if kept else ():
        folded = fold(line)
        if phrases & _phrases([folded]) or any(each in folded for each in short):
            return Truncator(line.strip()).chars(80)
    return ""


def _lines(texts: Iterable[str]) -> set[str]:
    return {fold(line) for line in {line for text in texts for line in text.splitlines()}}


def _phrases(lines: Iterable[str]) -> set[str]:
    return {line[at : at + PHRASE] for line in lines for at in range(len(line) - PHRASE + 1)}

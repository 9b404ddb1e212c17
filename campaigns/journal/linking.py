"""Turning the names typed in a note into Mentions."""

import re

from django.db.models import Q

from campaigns.journal.mentions import (
    STORED,
    TYPED,
    Names,
    Subject,
    is_dated,
    is_loose,
    public_name,
    typable,
    unfollowed,
)
from campaigns.journal.reading import readable_versions
from campaigns.models import Mention, Note
from campaigns.models.journal import Audience
from campaigns.runner.refusals import Refusal
from rules import limits
from rules.text import fold

_NUMBERED = re.compile(r"(.*) #([0-9]{1,9})")


class Linker:
    """Made before the note is changed: what it said, and to whom, decides what may be linked."""

    def __init__(self, names: Names, note: Note) -> None:
        self.names, self.note = names, note
        self.known = list(note.mentions.order_by("number"))
        self.was_shared = note.audience == Audience.SHARED
        self.used: set[int] = set()

    def store(self, typed: str) -> str:
        if len(set(TYPED.findall(typed))) > limits.MENTIONS:
            raise Refusal(f"A note holds {limits.MENTIONS} mentions. Split this one in two.")
        text = TYPED.sub(self._replace, typed)
        self.note.mentions.filter(number__in=self.used).update(current=True)
        self.note.mentions.exclude(number__in=self.used).update(current=False)
        return text

    def _replace(self, found: re.Match[str]) -> str:
        label = found[1].strip()
        if not label:
            return found[0]
        mention = self._numbered(label) or self._named(label)
        self.used.add(mention.number)
        return f"[[#{mention.number}]]"

    def _numbered(self, label: str) -> Mention | None:
        """Only from a text that this writer may read, or guessing would open a secret draft."""
        found = _NUMBERED.fullmatch(label)
        mention = self._shown_as(found[1], int(found[2])) if found else None
        if mention is None or mention.current:
            return mention
        texts = readable_versions(self.note, self.names.viewer).values_list("text", flat=True)
        return mention if any(str(mention.number) in STORED.findall(t) for t in texts) else None

    def _shown_as(self, words: str, number: int) -> Mention | None:
        """The words must fit too: “Room #1” is a name, and a pasted number is another note's."""
        for mention in self.known:
            # It may have been revealed since the editor was opened.
            shown = self.names.words(mention), unfollowed(mention)
            if mention.number == number and words in map(typable, shown):
                return mention
        return None

    def _named(self, label: str) -> Mention:
        subject, words = self.names.find(label), label[:100]
        loose = next((each for each in self.known if is_loose(each) and each.words == words), None)
        # Others have read these very words. Were they to become a secret's link, that would show.
        read = loose and loose.current and self.was_shared
        if subject is None or (read and fold(public_name(subject)) != fold(label)):
            return loose or self._add(words=words)
        return self._of(subject)

    def _of(self, subject: Subject) -> Mention:
        field = "target" if isinstance(subject, Note) else "member"
        for mention in self.known:
            if getattr(mention, f"{field}_id") == subject.pk and not is_dated(mention, subject):
                if mention.words != public_name(subject):
                    mention.words = public_name(subject)
                    mention.save(update_fields=["words"])
                return mention
        return self._add(words=public_name(subject), **{field: subject})

    def _add(self, **values: object) -> Mention:
        # An imported note may have gaps, where a private draft's mentions were left behind.
        number = self.known[-1].number + 1 if self.known else 1
        self.known.append(self.note.mentions.create(number=number, **values))
        return self.known[-1]


def adopt_loose_mentions(note: Note) -> None:
    """Link what was waiting for this title, in notes whose every reader may read this one."""
    loose = Mention.objects.filter(note__campaign=note.campaign_id, member=None, target=None)
    if note.audience != Audience.SHARED:
        sources = Q(note__audience=Audience.PRIVATE, note__author=note.editor_id)
        if note.audience == Audience.DIRECTORS:
            sources |= Q(note__audience=Audience.DIRECTORS)
        loose = loose.filter(sources, current=True)
    waiting = [each.pk for each in loose if fold(each.words) == fold(note.title)]
    Mention.objects.filter(pk__in=waiting).update(target=note, words=public_name(note))

"""Turning the names typed in a note into Mentions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from django.db.models import Q

from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Mention, Note
from campaigns.models.journal import Audience
from campaigns.world.journal.mentions import (
    STORED,
    Names,
    Subject,
    is_loose,
    numbers_in,
    predates_disguise,
    public_name,
    typable,
    unlinked_words,
)
from campaigns.world.journal.secrets import Body, carried, may_read
from campaigns.world.journal.versions import readable_versions
from rules import limits
from rules.markdown.code import not_links
from rules.markdown.links import LINK, Link
from rules.secret_text import Secret, split
from rules.text import fold

_NUMBERED = re.compile(r"(.*) #([0-9]{1,9})")
# Mentions in secrets are numbered in a separate range for each seat. Otherwise a gap in the numbers
# would show that there is a secret.
_SERIES = 100_000
# A title, with what tells it from a namesake. Longer words in brackets are left as typed.
_LONGEST_NAME = 120


class Linker:
    """Create it before the note is changed: the old text and readers decide what may be linked."""

    def __init__(self, names: Names, note: Note) -> None:
        self.names, self.note, self.body = names, note, Body.of(note)
        self.known = list(note.mentions.order_by("number"))
        self.was_shared = note.audience == Audience.SHARED
        self._series = 0

    def store(self, typed: str) -> Body:
        """Turn typed text into a Body, putting back the secrets that this writer cannot see."""
        text, secrets = split(typed)
        if len({Link.parse(inside).name for inside in LINK.findall(typed)}) > limits.MENTIONS:
            raise Refusal(f"A note holds {limits.MENTIONS} mentions. Split this one in two.")
        if len(secrets) > max(limits.SECRETS, len(self.body.read_by(self.names.viewer).secrets)):
            raise Refusal(f"A note holds {limits.SECRETS} secrets. Split this one in two.")
        stored, links = self._linked(text)
        unseen = (each for each in self.body.secrets if not may_read(self.names.viewer, each))
        kept = carried(unseen, self.body.text, stored)
        kept += [replace(self._stored(each), at=_shifted(each.at, links)) for each in secrets]
        body = Body(stored, tuple(sorted(kept, key=lambda secret: secret.at)))
        used = numbers_in(body.parts)
        self.note.mentions.filter(number__in=used).update(current=True)
        self.note.mentions.exclude(number__in=used).update(current=False)
        return body

    def _stored(self, secret: Secret) -> Secret:
        """An unchanged secret keeps its author. A new or changed one becomes this writer's."""
        if same := self._as_they_were.get(secret.core):
            text = secret.text.replace(secret.core, same.core)
            return replace(secret, text=text, author=same.author)
        seat_id = self.names.viewer.seat_id
        self._series = 1 + sum(seat.pk < seat_id for seat in self.names.state.all_seats)
        return replace(secret, text=self._linked(secret.text)[0], author=seat_id)

    @cached_property
    def _as_they_were(self) -> dict[str, Secret]:
        secrets = self.body.read_by(self.names.viewer).secrets
        return {self.names.as_typed(each.core, self.known): each for each in secrets}

    def _linked(self, text: str) -> tuple[str, dict[re.Match[str], str]]:
        """The text as it is stored, and what became of each pair of double brackets."""
        code = not_links(text)
        links = {each: self._replace(each, each.start() in code) for each in LINK.finditer(text)}
        in_order = iter(links.values())
        return LINK.sub(lambda _: next(in_order), text), links

    def _replace(self, found: re.Match[str], in_code: bool) -> str:
        link = Link.parse(found[1])
        if forged := STORED.fullmatch(found[0]):
            # Left as typed, it would be read as whichever mention has that number.
            link = Link(f"#{forged[1]}", forged[2] or "", forged[3] or "")
        elif in_code or not 0 < len(link.name) <= _LONGEST_NAME:
            return found[0]
        elif link.heading and self.names.find(whole := f"{link.name}#{link.heading}"):
            link = Link(whole, tail=link.tail)
        mention = self._numbered(link.name) or self._named(link.name)
        heading = link.heading or next(self._unseen_headings.get(mention.number, iter(())), "")
        return str(Link(f"#{mention.number}", heading, link.tail))

    @cached_property
    def _unseen_headings(self) -> dict[int, Iterator[str]]:
        """By mention, in order: the headings that this writer's editor left out."""
        unseen = {each.number for each in self.known if not self.names.reads_heading(each)}
        headings: dict[int, list[str]] = {}
        for number, heading, _ in STORED.findall(self.body.text):
            if int(number) in unseen:
                headings.setdefault(int(number), []).append(heading)
        return {number: iter(each) for number, each in headings.items()}

    def _numbered(self, label: str) -> Mention | None:
        """The mention typed as "Ash #3", if it is in a text that this writer may read.

        Otherwise guessing numbers would reveal the mentions in a secret draft.
        """
        found, viewer = _NUMBERED.fullmatch(label), self.names.viewer
        mention = self._shown_as(found[1], int(found[2])) if found else None
        if mention is None:
            return None
        bodies = chain([self.body], map(Body.of, readable_versions(self.note, viewer)))
        read = (numbers_in(body.read_by(viewer).parts) for body in bodies)
        return mention if any(mention.number in numbers for numbers in read) else None

    @property
    def _in_series(self) -> list[Mention]:
        return [each for each in self.known if each.number // _SERIES == self._series]

    def _shown_as(self, words: str, number: int) -> Mention | None:
        """The words must match too: “Room #1” may be a name, or pasted from another note."""
        for mention in self.known:
            # It may have been revealed since the editor was opened.
            shown = self.names.words(mention), unlinked_words(mention)
            if mention.number == number and words in map(typable, shown):
                return mention
        return None

    def _named(self, label: str) -> Mention:
        subject, words = self.names.find(label), label[:100]
        loose = next((e for e in self._in_series if is_loose(e) and e.words == words), None)
        # If others have already read these words unlinked, linking them to something secret would
        # change what they see, and so give it away.
        read = loose and loose.current and self.was_shared
        if subject is None or (read and fold(public_name(subject)) != fold(label)):
            return loose or self._add(words=words)
        return self._of(subject)

    def _of(self, subject: Subject) -> Mention:
        field = "target" if isinstance(subject, Note) else "member"
        for mention in self._in_series:
            is_theirs = getattr(mention, f"{field}_id") == subject.pk
            if is_theirs and not predates_disguise(mention, subject):
                if mention.words != public_name(subject):
                    mention.words = public_name(subject)
                    mention.save(update_fields=["words"])
                return mention
        return self._add(words=public_name(subject), **{field: subject})

    def _add(self, **values: object) -> Mention:
        # An imported note may have gaps, where a private draft's mentions were left behind.
        number = 1 + max((each.number for each in self._in_series), default=self._series * _SERIES)
        self.known.append(self.note.mentions.create(number=number, **values))
        return self.known[-1]


def _shifted(at: int, links: dict[re.Match[str], str]) -> int:
    """Turn an offset in the typed text into one in the stored text, never inside a mention."""
    before = [found for found in links if found.start() < at]
    at = max(at, before[-1].end()) if before else at
    return at + sum(len(links[found]) - len(found[0]) for found in before)


def adopt_loose_mentions(note: Note) -> None:
    """Link unlinked mentions of this title, in notes whose readers may all read this note."""
    loose = Mention.objects.filter(note__campaign=note.campaign_id, member=None, target=None)
    if note.audience != Audience.SHARED:
        sources = Q(note__audience=Audience.PRIVATE, note__author=note.editor_id)
        if note.audience == Audience.DIRECTORS:
            sources |= Q(note__audience=Audience.DIRECTORS)
        loose = loose.filter(sources, current=True)
    waiting = [each.pk for each in loose if fold(each.words) == fold(note.title)]
    Mention.objects.filter(pk__in=waiting).update(target=note, words=public_name(note))

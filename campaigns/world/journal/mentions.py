"""Mentions: `[[Ash]]` as it is typed, `[[#3]]` as it is stored, and a link as it is read.

The stored text holds no names, so each reader gets only those that they know.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from django.urls import reverse
from django.utils.http import urlencode

from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Mention, Note
from campaigns.models.journal import Audience
from campaigns.world.journal.reading import readable
from rules.secret_text import escaped
from rules.text import fold

Subject = CastMember | Note

TYPED = re.compile(r"\[\[([^\[\]\n]{1,120})\]\]")
STORED = re.compile(r"\[\[#([0-9]{1,9})\]\]")
_UNTYPABLE = str.maketrans("[]#\n", "()♯ ")


def public_name(subject: Subject) -> str:
    """What the whole table calls it, if the table knows of it."""
    if isinstance(subject, Note):
        return subject.title if subject.audience == Audience.SHARED else ""
    return "" if subject.hidden else subject.shown_name


def is_secret(subject: Subject) -> bool:
    if isinstance(subject, Note):
        return subject.audience != Audience.SHARED
    return subject.is_secret


def predates_disguise(mention: Mention, subject: Subject) -> bool:
    """Whether it is older than the subject's present disguise, which a link would give away."""
    return is_secret(subject) and mention.words != public_name(subject)


def is_loose(mention: Mention) -> bool:
    """Whether it is only words, linked to no Character or note yet."""
    return bool(mention.words) and not (mention.member_id or mention.target_id)


def is_stranded(mention: Mention) -> bool:
    """Whether it named a private note that was left behind when the campaign moved."""
    return not (mention.words or mention.member_id or mention.target_id)


def unlinked_words(mention: Mention) -> str:
    return mention.words or ("someone" if mention.member_id else "something")


def numbers_in(texts: Iterable[str]) -> set[int]:
    return {int(number) for text in texts for number in STORED.findall(text)}


def typable(name: str) -> str:
    return name.translate(_UNTYPABLE)


class Names:
    """The Characters and notes that one viewer knows of, by the names that they know."""

    def __init__(self, state: TableState, viewer: Viewer) -> None:
        self.state, self.viewer = state, viewer
        self.table_id = state.campaign.pk

    @cached_property
    def members(self) -> dict[int, CastMember]:
        return {each.pk: each for each in self.state.members if self.viewer.sees(each)}

    @cached_property
    def notes(self) -> dict[int, Note]:
        notes = readable(self.table_id, self.viewer).filter(binned=False).order_by("pk")
        return {note.pk: note for note in notes.only("title", "audience", "topic", "author")}

    def name(self, subject: Subject) -> str:
        return subject.title if isinstance(subject, Note) else self.viewer.name_of(subject)

    @cached_property
    def labels(self) -> dict[Subject, str]:
        """What to type for each. Namesakes are told apart: Ash, Ash (note), Goblin (2)."""
        labels: dict[Subject, str] = {}
        taken = {""}
        subjects: list[Subject] = [*self.members.values(), *self.notes.values()]
        for subject in subjects:
            label = name = typable(self.name(subject))
            count = 1
            if fold(label) in taken and isinstance(subject, Note):
                label = f"{name} (note)"
            while fold(label) in taken:
                count += 1
                label = f"{name} ({count})"
            taken.add(fold(label))
            labels[subject] = label
        return labels

    @cached_property
    def _by_label(self) -> dict[str, Subject]:
        return {fold(label): subject for subject, label in self.labels.items()}

    def find(self, typed: str) -> Subject | None:
        return self._by_label.get(fold(typed))

    def follow(self, mention: Mention) -> Subject | None:
        if mention.target_id:
            return self.notes.get(mention.target_id)
        member = visible_member(self.state, self.viewer, mention.member_id or 0)
        if member and predates_disguise(mention, member) and not self.viewer.is_director:
            return None
        return member

    def words(self, mention: Mention) -> str:
        if subject := self.follow(mention):
            return self.name(subject)
        return unlinked_words(mention)

    def as_plain(self, text: str, mentions: Iterable[Mention]) -> str:
        return _filled(text, mentions, self.words)

    def as_markdown(self, text: str, mentions: Iterable[Mention]) -> str:
        # An exclamation mark just before a link would make an image of it.
        return _filled(text.replace("![[#", "&#33;[[#"), mentions, self._link)

    def as_typed(self, text: str, mentions: Iterable[Mention]) -> str:
        return _filled(text, mentions, lambda mention: f"[[{escaped(self._label(mention))}]]")

    def _link(self, mention: Mention) -> str:
        words = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", self.words(mention))
        if subject := self.follow(mention):
            route = "journal_note" if isinstance(subject, Note) else "sheet"
            return f"[{words}]({reverse(route, args=[self.table_id, subject.pk])})"
        if is_loose(mention):
            new = (
                f"{reverse('new_note', args=[self.table_id])}?{urlencode({'title': mention.words})}"
            )
            return f'[{words}]({new} "No note yet: write one")'
        return words

    def _label(self, mention: Mention) -> str:
        """What the editor shows. It has a number if the name alone would not link the same way."""
        subject = self.follow(mention)
        if subject and not predates_disguise(mention, subject):
            return self.labels[subject]
        if is_loose(mention):
            return mention.words
        return f"{typable(self.words(mention))} #{mention.number}"


def _filled(text: str, mentions: Iterable[Mention], fill: Callable[[Mention], str]) -> str:
    numbered = {str(mention.number): mention for mention in mentions}
    return STORED.sub(lambda found: fill(numbered[found[1]]) if found[1] in numbered else "", text)

"""Mentions: `[[Ash]]` as it is typed, `[[#3]]` as it is stored, and a link as it is read.

The stored text holds no names, so each reader gets only those that they know. A heading and a label
stay in the text, as in `[[#3#Cellar|the inn]]`. Only a reader of the note named gets the heading.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property

from django.urls import reverse

from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Handout, Mention, Note
from campaigns.models.journal import Audience
from campaigns.world.journal.reading import readable
from rules.markdown.code import not_links
from rules.markdown.headings import heading_id
from rules.markdown.links import PICTURE_MARK, Link
from rules.secret_text import escaped
from rules.text import fold

Subject = CastMember | Note

# The number, the heading, and the rest.
STORED = re.compile(r"\[\[#([0-9]{1,9})(?:#([^\[\]\n]*?))?(\\?\|[^\[\]\n]*)?\]\]")
# Put after a `!` that is to be replaced. No stored text has this character.
_APART = "\0"
_UNTYPABLE = str.maketrans("[]#|\n", "()♯¦ ")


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
    return {int(found[1]) for text in texts for found in STORED.finditer(text)}


def typable(name: str) -> str:
    return name.translate(_UNTYPABLE)


def _is_picture(text: str, at: int) -> bool:
    return at > 0 and bool(PICTURE_MARK.match(text, at - 1))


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
        return self._by_label.get(fold(typable(typed)))

    @cached_property
    def handouts(self) -> list[Handout]:
        return list(filter(self.viewer.sees_row, self.state.rows(Handout)))

    def handout(self, typed: str) -> Handout | None:
        """Of two with one title, the later one that is out: a Director sees what Players do."""
        named = (row for row in self.handouts if fold(typable(row.title)) == fold(typable(typed)))
        return max(named, key=lambda row: (row.is_out, row.pk), default=None)

    def address(self, found: Subject | Handout, heading: str = "") -> str:
        if isinstance(found, CastMember):
            return reverse("sheet", args=[self.table_id, found.pk])
        if isinstance(found, Note):
            place = heading_id("note", heading) if heading else None
            return reverse("journal_note", args=[self.table_id, found.pk], fragment=place)
        anchor = f"handout-{found.pk}"
        place = heading_id(anchor, heading) if heading else anchor
        return reverse("handouts", args=[self.table_id], fragment=place)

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
        def fill(mention: Mention, link: Link, at: int) -> str:
            return f"{_APART}{link.name}" if _is_picture(text, at) else link.words

        return self._filled(text, mentions, fill).replace(f"!{_APART}", "")

    def as_markdown(self, text: str, mentions: Iterable[Mention]) -> str:
        code = not_links(text)

        def fill(mention: Mention, link: Link, at: int) -> str:
            if at in code:
                return escaped(str(link))
            if _is_picture(text, at):
                return self._picture(mention, link)
            # An exclamation mark just before a link would make an image of it.
            return f"{_APART if text.endswith('!', 0, at) else ''}{self._link(mention, link)}"

        return self._filled(text, mentions, fill).replace(f"!{_APART}", "&#33;")

    def as_typed(self, text: str, mentions: Iterable[Mention]) -> str:
        def fill(mention: Mention, link: Link, at: int) -> str:
            return str(replace(link, name=escaped(self._label(mention))))

        return self._filled(text, mentions, fill)

    def reads_heading(self, mention: Mention) -> bool:
        return is_loose(mention) or self.follow(mention) is not None

    def _filled(
        self, text: str, mentions: Iterable[Mention], fill: Callable[[Mention, Link, int], str]
    ) -> str:
        """`fill` gets each mention, its parts as this viewer reads them, and where it stands."""
        numbered = {str(mention.number): mention for mention in mentions}

        def filled(found: re.Match[str]) -> str:
            if not (mention := numbered.get(found[1])):
                return ""
            heading = found[2] if found[2] and self.reads_heading(mention) else ""
            return fill(mention, Link(self.words(mention), heading, found[3] or ""), found.start())

        return STORED.sub(filled, text)

    def _picture(self, mention: Mention, link: Link) -> str:
        """What follows the `!`. Another note has no picture, and is linked to."""
        subject = self.follow(mention)
        if isinstance(subject, CastMember) or is_loose(mention):
            name = self.labels.get(subject, link.name) if subject else link.name
            return escaped(str(replace(link, name=typable(name))))
        return f"{_APART}{self._link(mention, link)}"

    def _link(self, mention: Mention, link: Link) -> str:
        words = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", link.words)
        if found := self.follow(mention) or (is_loose(mention) and self.handout(mention.words)):
            return f"[{words}]({self.address(found, link.heading)})"
        if is_loose(mention):
            new = reverse("new_note", args=[self.table_id], query={"title": mention.words})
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

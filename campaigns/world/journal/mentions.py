"""Mentions: `[[Ash]]` as it is typed, `[[#3]]` as it is stored, and a link as it is read.

The stored text holds no names, so each reader gets only those that they know. A heading and a label
stay in the text, as in `[[#3#Cellar|the inn]]`. Only a reader of the note named gets the heading.
"""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from django.db.models import prefetch_related_objects
from django.urls import reverse

from campaigns.models import Attachment, CastMember, Mention, Note
from campaigns.models.journal import Audience
from campaigns.world.journal import attachments
from campaigns.world.journal.directory import Directory
from campaigns.world.journal.directory import Subject as Subject
from campaigns.world.journal.stored_links import STORED, numbers_in, typable
from rules.markdown.code import not_links
from rules.markdown.links import PICTURE_MARK, Link
from rules.secret_text import escaped

# Put after a `!` that is to be replaced. No stored text has this character.
_APART = "\0"
_SIZED = re.compile(r"\\?\|[0-9x]*")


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
    return not (mention.words or mention.member_id or mention.target_id or mention.attachment_id)


def unlinked_words(mention: Mention) -> str:
    return mention.words or ("someone" if mention.member_id else "something")


def _is_picture(text: str, at: int) -> bool:
    return at > 0 and bool(PICTURE_MARK.match(text, at - 1))


def _embed(attachment: Attachment, link: Link) -> str:
    """By its file, since its name may mean another picture to the reader."""
    described = link.tail and not _SIZED.fullmatch(link.tail)
    words = "" if described else f"\\|{typable(PurePosixPath(attachment.name).stem)}"
    return escaped(str(Link(attachment.picture or "no picture", tail=words + link.tail)))


class Names(Directory):
    """Fills in mentions with the names that one viewer knows."""

    def follow(self, mention: Mention) -> Subject | None:
        if not (mention.target_id or mention.member_id):
            return None
        subject = self.subject(mention.target_id, mention.member_id)
        if mention.member_id and subject and predates_disguise(mention, subject):
            return subject if self.viewer.is_director else None
        return subject

    def as_players_know(self, subject: Subject) -> Subject:
        """The shared page of a hidden or disguised Character, whom Players know apart from it."""
        page = self.page_of(subject) if is_secret(subject) else None
        return page if page and not is_secret(page) else subject

    def has_open_aliases(self, subject: Subject) -> bool:
        """A known Character's other names are secret while their page is."""
        return not is_secret(self.page_of(subject) or subject)

    def words(self, mention: Mention) -> str:
        if mention.attachment:
            return mention.attachment.name
        if subject := self.follow(mention):
            return self.name(subject)
        return unlinked_words(mention)

    def read_ahead(self, mentions: Iterable[Mention]) -> None:
        """Read all that they point to at once."""
        mentions = list(mentions)
        self.notes([each.target_id for each in mentions if each.target_id])
        prefetch_related_objects([each for each in mentions if each.attachment_id], "attachment")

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

        return self._filled(text, mentions, fill, code).replace(f"!{_APART}", "&#33;")

    def as_typed(self, text: str, mentions: Iterable[Mention]) -> str:
        def fill(mention: Mention, link: Link, at: int) -> str:
            return str(replace(link, name=escaped(self._label(mention))))

        used = numbers_in([text])
        self.read_ahead(mentions := [each for each in mentions if each.number in used])
        self.expect(map(self.words, mentions))
        return self._filled(text, mentions, fill)

    def as_told(self, text: str, mentions: Iterable[Mention]) -> str:
        """For a line of the story, where a link is only a name."""

        def fill(mention: Mention, link: Link, at: int) -> str:
            if mention.attachment:
                return _embed(mention.attachment, link)
            if subject := self.follow(mention):
                return escaped(str(replace(link, name=self.label(subject))))
            return escaped(str(link) if is_loose(mention) else _APART + link.words)

        return self._filled(text, mentions, fill).replace(f"!{_APART}", "").replace(_APART, "")

    def reads_heading(self, mention: Mention) -> bool:
        if mention.target_id:
            return self.note(mention.target_id) is not None
        return is_loose(mention) or self.follow(mention) is not None

    def _filled(
        self,
        text: str,
        mentions: Iterable[Mention],
        fill: Callable[[Mention, Link, int], str],
        code: Container[int] = (),
    ) -> str:
        """`fill` gets each mention, its parts as this viewer reads them, and where it stands.

        It is asked once for all that stand alike: in `code` or not, and after a `!` or not.
        """
        numbered = {str(mention.number): mention for mention in mentions}
        self.read_ahead(filter(None, (numbered.get(str(each)) for each in numbers_in([text]))))

        def filled(found: re.Match[str]) -> str:
            if not (mention := numbered.get(found[1])):
                return ""
            heading = found[2] if found[2] and self.reads_heading(mention) else ""
            return fill(mention, Link(self.words(mention), heading, found[3] or ""), found.start())

        done: dict[tuple[str, str, bool], str] = {}

        def once(found: re.Match[str]) -> str:
            at = found.start()
            key = found[0], text[max(0, at - 2) : at] if text[at - 1] == "!" else "", at in code
            return done[key] if key in done else done.setdefault(key, filled(found))

        return STORED.sub(once, text)

    def _picture(self, mention: Mention, link: Link) -> str:
        """What follows the `!`. Another note has no picture, and is linked to."""
        if mention.attachment:
            return _embed(mention.attachment, link)
        subject = self.follow(mention)
        if isinstance(subject, CastMember) or is_loose(mention):
            name = self.label(subject) if subject else link.name
            return escaped(str(replace(link, name=typable(name))))
        return f"{_APART}{self._link(mention, link)}"

    def _link(self, mention: Mention, link: Link) -> str:
        words = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", link.words)
        if mention.attachment and (file := mention.attachment.picture):
            return f"[{words}]({reverse('page_picture', args=[self.table_id, file])})"
        if found := self.follow(mention) or (is_loose(mention) and self.handout(mention.words)):
            return f"[{words}]({self.address(found, link.heading)})"
        if is_loose(mention):
            new = reverse("new_note", args=[self.table_id], query={"title": mention.words})
            return f'[{words}]({new} "No page yet: write one")'
        return words

    def _label(self, mention: Mention) -> str:
        """What the editor shows. It has a number if the name alone would not link the same way."""
        if mention.attachment and self._is_found_by_name(mention.attachment, mention):
            return typable(mention.attachment.name)
        if (subject := self.follow(mention)) and self._links_alike(subject, mention):
            return self.label(subject)
        if is_loose(mention):
            return mention.words
        return f"{typable(self.words(mention))} #{mention.number}"

    def _links_alike(self, subject: Subject, mention: Mention) -> bool:
        if mention.member_id and self.as_players_know(subject) != subject:
            return False
        return not predates_disguise(mention, self.note(mention.target_id) or subject)

    def _is_found_by_name(self, attachment: Attachment, mention: Mention) -> bool:
        if mention.current and attachment.key not in self._shared_picture_keys:
            return True
        return attachments.called(self, attachment.name) == attachment

    @cached_property
    def _shared_picture_keys(self) -> set[str]:
        return attachments.shared_keys(self.table_id)

"""Turning the names typed in a note into Mentions."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import accumulate, chain

from django.db.models import Q

from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Attachment, CastMember, Mention, Note, NoteKey
from campaigns.models.journal import Audience
from campaigns.world.journal import attachments
from campaigns.world.journal.mentions import (
    Names,
    Subject,
    is_loose,
    predates_disguise,
    public_name,
    unlinked_words,
)
from campaigns.world.journal.secrets import Body, carried, may_read
from campaigns.world.journal.stored_links import STORED, key_for, numbers_in, typable
from campaigns.world.journal.versions import readable_versions
from rules import limits
from rules.markdown.code import not_links
from rules.markdown.links import LINK, Link
from rules.secret_text import Secret, split
from rules.text import fold

_NUMBERED = re.compile(r"(.*) #([0-9]{1,9})")
# Mentions in secrets are numbered in a separate range for each seat. Otherwise a gap in the numbers
# would show that there is a secret.
SERIES = 100_000
# A title, with what tells it from a namesake. Longer words in brackets are left as typed.
_LONGEST_NAME = 120
_PICTURE_FILE = re.compile(r"(?i).+\.(?:png|jpe?g|webp|gif|avif|heic|bmp)")
_TABLE_ROW = re.compile(r"[ >]*\|")


def series_of(names: Names) -> int:
    """The range in which the mentions in this writer's secrets are numbered."""
    return 1 + sum(seat.pk < names.viewer.seat_id for seat in names.state.all_seats)


def bar_at(link: re.Match[str]) -> str:
    """What goes before a label. In a table a plain bar would end the cell."""
    line = link.string.rfind("\n", 0, link.start()) + 1
    return "\\|" if _TABLE_ROW.match(link.string, line) else "|"


class Linker:
    """Create it before the note is changed: the old text and readers decide what may be linked."""

    def __init__(self, names: Names, note: Note) -> None:
        self.names, self.note, self.body = names, note, Body.of(note)
        self.known: dict[int, Mention] = {}
        # By series, column and value. A page may have thousands, so none is searched for.
        self._alike: dict[tuple[int, str, object], list[Mention]] = defaultdict(list)
        self._highest: dict[int, int] = {}
        for mention in note.mentions.select_related("attachment").order_by("number"):
            self._know(mention)
        self._reworded: list[Mention] = []
        self._replaced: dict[tuple[int, str, bool, bool], str] = {}
        self._find = cache(names.find)
        self._called = cache(lambda key: attachments.called(names, key))
        self.was_shared = note.audience == Audience.SHARED
        self._series = 0

    def store(self, typed: str) -> Body:
        """Turn typed text into a Body, putting back the secrets that this writer cannot see."""
        text, secrets = split(typed)
        self._read_ahead({Link.parse(inside) for inside in set(LINK.findall(typed))})
        if len(secrets) > max(limits.SECRETS, len(self.body.read_by(self.names.viewer).secrets)):
            raise Refusal(f"A page holds {limits.SECRETS:,} secrets. Split this one in two.")
        stored, links = self._linked(text)
        unseen = (each for each in self.body.secrets if not may_read(self.names.viewer, each))
        kept = carried(unseen, self.body.text, stored)
        places = _shifted([each.at for each in secrets], links)
        kept += [replace(self._stored(e), at=at) for e, at in zip(secrets, places, strict=True)]
        body = Body(stored, tuple(sorted(kept, key=lambda secret: secret.at)))
        self._save(used=numbers_in(body.parts))
        return body

    def _read_ahead(self, links: set[Link]) -> None:
        named = {link.name for link in links}
        if len(named) > limits.MENTIONS:
            raise Refusal(f"A page holds {limits.MENTIONS:,} mentions. Split this one in two.")
        self.names.read_ahead(self.known.values())
        self.names.expect(named | {f"{e.name}#{e.heading}" for e in links if e.heading})

    def _save(self, used: set[int]) -> None:
        old = [each for each in self.known.values() if each.pk]
        for current in (True, False):
            changed = [e.pk for e in old if e.current != current == (e.number in used)]
            Mention.objects.filter(pk__in=changed).update(current=current)
        Mention.objects.bulk_update([each for each in self._reworded if each.pk], ["words"])
        Mention.objects.bulk_create(each for each in self.known.values() if not each.pk)

    def _stored(self, secret: Secret) -> Secret:
        """An unchanged secret keeps its author. A new or changed one becomes this writer's."""
        if same := self._as_they_were.get(secret.core):
            text = secret.text.replace(secret.core, same.core)
            return replace(secret, text=text, author=same.author)
        seat_id = self.names.viewer.seat_id
        self._series = series_of(self.names)
        return replace(secret, text=self._linked(secret.text)[0], author=seat_id)

    @cached_property
    def _as_they_were(self) -> dict[str, Secret]:
        secrets = self.body.read_by(self.names.viewer).secrets
        self.names.expect(map(self.names.words, self._in(*(each.core for each in secrets))))
        return {self.names.as_typed(each.core, self._in(each.core)): each for each in secrets}

    def _in(self, *texts: str) -> list[Mention]:
        return [self.known[number] for number in numbers_in(texts) if number in self.known]

    def _linked(self, text: str) -> tuple[str, dict[re.Match[str], str]]:
        """The text as it is stored, and what became of each pair of double brackets."""
        code = not_links(text)
        links = {each: self._once(each, each.start() in code) for each in LINK.finditer(text)}
        in_order = iter(links.values())
        return LINK.sub(lambda _: next(in_order), text), links

    def _once(self, found: re.Match[str], in_code: bool) -> str:
        """A link that is repeated is stored alike, unless it was given a label or a heading."""
        key = self._series, found[0], in_code, found.string.endswith("!", 0, found.start())
        if key in self._replaced:
            return self._replaced[key]
        stored = self._replace(found, in_code)
        if not self._unseen_headings and ("|" in stored) == ("|" in found[0]):
            self._replaced[key] = stored
        return stored

    def _replace(self, found: re.Match[str], in_code: bool) -> str:
        link = Link.parse(found[1])
        if forged := STORED.fullmatch(found[0]):
            # Left as typed, it would be read as whichever mention has that number.
            link = Link(f"#{forged[1]}", forged[2] or "", forged[3] or "")
        elif not in_code and (picture := self._picture(found, link)):
            return str(Link(f"#{picture.number}", tail=link.tail))
        elif in_code or not 0 < len(link.name) <= _LONGEST_NAME:
            return found[0]
        elif link.heading and self._find(whole := f"{link.name}#{link.heading}"):
            link = Link(whole, tail=link.tail)
        mention = self._numbered(link.name) or self._named(link.name, link.heading)
        heading = link.heading or next(self._unseen_headings.get(mention.number, iter(())), "")
        return str(Link(f"#{mention.number}", heading, link.tail or self._as_label(found, link)))

    def _as_label(self, found: re.Match[str], link: Link) -> str:
        """A page that is named by an alias keeps those words, unless they would be a secret."""
        subject = None if link.heading or "/" in link.name else self._find(link.name)
        if not (subject and self.names.has_open_aliases(subject)):
            return ""
        known = self.names.as_players_know(subject)
        own = self.names.name(subject), self.names.label(subject), self.names.name(known)
        return "" if key_for(link.name) in map(key_for, own) else bar_at(found) + link.name

    def _picture(self, found: re.Match[str], link: Link) -> Mention | None:
        is_embedded = found.string.endswith("!", 0, found.start())
        if not (is_embedded or _PICTURE_FILE.fullmatch(link.name)):
            return None
        key = key_for(link.name)
        picture = self._pictures.get(key) or (key in self._picture_keys and self._called(key))
        if not picture:
            return None
        same = self._with("attachment_id", picture.pk)
        return same[0] if same else self._add(attachment=picture)

    @cached_property
    def _pictures(self) -> dict[str, Attachment]:
        """Those that the writer's editor opened with. Of two with one name, it is the newer's."""
        shown = (each.attachment for n, each in self.known.items() if n in self._read_now)
        return {each.key: each for each in sorted(filter(None, shown), key=lambda each: each.pk)}

    @cached_property
    def _picture_keys(self) -> set[str]:
        rows = Attachment.objects.filter(campaign=self.names.table_id)
        return set(rows.values_list("key", flat=True))

    @cached_property
    def _unseen_headings(self) -> dict[int, Iterator[str]]:
        """By mention, in order: the headings that this writer's editor left out."""
        unseen = {n for n, each in self.known.items() if not self.names.reads_heading(each)}
        headings: dict[int, list[str]] = {}
        for number, heading, _ in STORED.findall(self.body.text):
            if int(number) in unseen:
                headings.setdefault(int(number), []).append(heading)
        return {number: iter(each) for number, each in headings.items()}

    def _numbered(self, label: str) -> Mention | None:
        """The mention typed as "Ash #3", if it is in a text that this writer may read.

        Otherwise guessing numbers would reveal the mentions in a secret draft.
        """
        found = _NUMBERED.fullmatch(label)
        mention = self._shown_as(found[1], int(found[2])) if found else None
        if mention is None:
            return None
        is_read = mention.number in self._read_now or mention.number in self._read_ever
        return mention if is_read else None

    @cached_property
    def _read_now(self) -> set[int]:
        return numbers_in(self.body.read_by(self.names.viewer).parts)

    @cached_property
    def _read_ever(self) -> set[int]:
        bodies = map(Body.of, readable_versions(self.note, self.names.viewer))
        return numbers_in(chain.from_iterable(e.read_by(self.names.viewer).parts for e in bodies))

    def _with(self, column: str, value: object) -> list[Mention]:
        """Those of the series in hand, oldest first. Only a loose one is found by its words."""
        return self._alike[self._series, column, value]

    def _shown_as(self, words: str, number: int) -> Mention | None:
        """The words must match too: “Room #1” may be a name, or pasted from another note."""
        if not (mention := self.known.get(number)):
            return None
        # It may have been revealed since the editor was opened.
        shown = self.names.words(mention), unlinked_words(mention)
        return mention if words in map(typable, shown) else None

    def _named(self, label: str, heading: str) -> Mention:
        subject, words = self._find(label), label[:100]
        loose = next(iter(self._with("words", words)), None)
        # If others have already read these words unlinked, linking them to something secret would
        # change what they see, and so give it away.
        read = loose and loose.current and self.was_shared
        if subject is None or (read and fold(public_name(subject)) != fold(label)):
            return loose or self._add(words=words)
        return self._of_an_unread_page(subject) or self._of(self._meant(subject, heading))

    def _of_an_unread_page(self, subject: Subject) -> Mention | None:
        """The writer knows it only as the Character, and must not lose its heading by saving."""
        if isinstance(subject, Note) or self.names.page_of(subject):
            return None
        page_id = self.names.page_id(subject)
        mentions = self._with("target_id", page_id) if page_id else []
        return next((each for each in mentions if each.current), None)

    def _meant(self, subject: Subject, heading: str) -> Subject:
        """A Character's page, where Players would read less of the Character than of that."""
        page = self.names.page_of(subject)
        if not (page and isinstance(subject, CastMember)):
            return subject
        as_before = any(each.current for each in self._with("target_id", page.pk))
        return page if heading or as_before else self.names.as_players_know(subject)

    def _of(self, subject: Subject) -> Mention:
        field = "target" if isinstance(subject, Note) else "member"
        for mention in self._with(f"{field}_id", subject.pk):
            if not predates_disguise(mention, subject):
                if mention.words != public_name(subject):
                    mention.words = public_name(subject)
                    self._reworded.append(mention)
                return mention
        return self._add(words=public_name(subject), **{field: subject})

    def _add(self, **values: object) -> Mention:
        # An imported note may have gaps, where a private draft's mentions were left behind.
        number = 1 + self._highest.get(self._series, self._series * SERIES)
        self._know(mention := Mention(note=self.note, number=number, **values))
        return mention

    def _know(self, mention: Mention) -> None:
        series = mention.number // SERIES
        self.known[mention.number], self._highest[series] = mention, mention.number
        for column in (
            ["words"] if is_loose(mention) else ["member_id", "target_id", "attachment_id"]
        ):
            self._alike[series, column, getattr(mention, column)].append(mention)


def _shifted(places: list[int], links: dict[re.Match[str], str]) -> Iterator[int]:
    """Turn offsets in the typed text into those in the stored text, never inside a mention."""
    starts, ends = [found.start() for found in links], [0, *(found.end() for found in links)]
    grown = [0, *accumulate(len(stored) - len(found[0]) for found, stored in links.items())]
    for at in places:
        before = bisect_left(starts, at)
        yield max(at, ends[before]) + grown[before]


def adopt_loose_mentions(note: Note) -> None:
    """Link unlinked mentions of its names, in notes whose readers may all read this note."""
    loose = Mention.objects.filter(note__campaign=note.campaign_id, member=None, target=None)
    loose = loose.filter(attachment=None)
    if note.audience != Audience.SHARED:
        sources = Q(note__audience=Audience.PRIVATE, note__author=note.editor_id)
        if note.audience == Audience.DIRECTORS:
            sources |= Q(note__audience=Audience.DIRECTORS)
        loose = loose.filter(sources, current=True)
    keys = set(note.keys.exclude(kind=NoteKey.Kind.TAG).values_list("key", flat=True))
    waiting = [pk for pk, words in loose.values_list("pk", "words") if key_for(words) in keys]
    Mention.objects.filter(pk__in=waiting).update(target=note, words=public_name(note))

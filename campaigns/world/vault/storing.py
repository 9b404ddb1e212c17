"""Carrying out a plan, in bulk. Make it outside the table's lock, and `save` it inside."""

import posixpath
from collections import defaultdict
from itertools import groupby

from django.db import connection
from django.utils import timezone

from campaigns.models import Attachment, Mention, Note, NoteVersion
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.indexing import DERIVED, derive, save_entries
from campaigns.world.journal.secrets import Body
from campaigns.world.journal.tree import upwards
from campaigns.world.vault import digests
from campaigns.world.vault.composing import Composer, Target, columns_for
from campaigns.world.vault.matching import key_of
from campaigns.world.vault.pages import Page, Picture
from campaigns.world.vault.planning import Plan
from rules import limits

_BATCH = 200
_ROWS_A_STATEMENT = 140  # An old SQLite takes 999 values.
_WRITTEN = ("title", "topic", "text", "secrets", "editor", "saved_at", "source", "source_digest")


class Storing:
    def __init__(self, plan: Plan) -> None:
        self.plan, self._seat_id = plan, plan.names.viewer.seat_id
        self.notes = plan.notes | {page: self._blank(page) for page in plan.new}
        self._composers: dict[Page, Composer] = {}
        self._versions: list[NoteVersion] = []
        # The mentions that leave their page's text, and those that come back to it.
        self._now_current: dict[bool, list[int]] = {False: [], True: []}
        self._moved = [
            page for page in (*plan.changed, *plan.moved) if self._follows_its_file(page)
        ]
        for page in plan.written:
            self._compose(page, self.notes[page])
        self._entries = [
            derive(self.notes[page], self._composers[page].named) for page in plan.written
        ]

    def _blank(self, page: Page) -> Note:
        return Note(
            campaign_id=self.plan.names.table_id,
            author_id=self._seat_id,
            audience=Audience.DIRECTORS,
            member=self.plan.owners.get(page),
        )

    def _follows_its_file(self, page: Page) -> bool:
        """Whether it has moved in the vault, and has not been moved here."""
        note = self.notes[page]
        was_in = posixpath.dirname(key_of(note))
        if was_in == posixpath.dirname(page.key):
            return False
        if note.parent is None:
            return not was_in
        return bool(was_in) and was_in == key_of(note.parent)

    def _compose(self, page: Page, note: Note) -> None:
        known = list(note.mentions.order_by("number")) if note.pk else []
        composer = self._composers[page] = Composer(self.plan.names, note, known)
        body = composer.body(page.text, [self._target(each) for each in page.targets])
        for mention in known:
            if mention.current != (mention.number in composer.used):
                self._now_current[not mention.current].append(mention.pk)
        topic = Topic.PERSON if note.member_id and page.topic == Topic.OTHER else page.topic
        values = {"title": page.title, "topic": topic, **body.columns}
        if any(getattr(note, name) != value for name, value in values.items()):
            if note.pk:
                self._versions.append(_version_of(note))
            values |= {"editor_id": self._seat_id, "saved_at": timezone.now()}
        for name, value in values.items():
            setattr(note, name, value)
        note.source = page.source
        note.source_digest = digests.of_file(page) + digests.of_note(note)

    def _target(self, found: Page | Picture | str) -> Target:
        plan = self.plan
        if isinstance(found, Page):
            return self.notes.get(found) or plan.stand_ins.get(found) or found.title
        if isinstance(found, Picture):
            row = plan.gallery.kept.get(found) or plan.gallery.drawn.get(found)
            return row or found.file.name[-limits.PAGE_NAME :]
        return plan.elsewhere[found] or found

    def save(self) -> None:
        plan, drawn = self.plan, self.plan.gallery.drawn
        self._save_new_pages()
        Attachment.objects.bulk_create([drawn[each] for each in plan.pictures if each in drawn])
        self._adopt_loose_mentions()
        NoteVersion.objects.bulk_create(self._versions, _BATCH)
        for page in plan.changed:
            self.notes[page].save(update_fields=[*_WRITTEN, *DERIVED])
        for page in plan.moved:
            Note.objects.filter(pk=self.notes[page].pk).update(source=page.source)
        for current, ids in self._now_current.items():
            for start in range(0, len(ids), _BATCH):
                Mention.objects.filter(pk__in=ids[start : start + _BATCH]).update(current=current)
        self._move_pages()
        self._save_mentions()
        save_entries(self._entries)

    def _save_new_pages(self) -> None:
        """A level of the tree at a time, so that each parent has its id."""
        for _, level in groupby(self.plan.new, key=lambda page: page.key.count("/")):
            pages = list(level)
            for page in pages:
                self.notes[page].parent = self._parent_of(page)
            Note.objects.bulk_create([self.notes[page] for page in pages], _BATCH)

    def _parent_of(self, page: Page) -> Note | None:
        return self.notes.get(page.parent) if page.parent else None

    def _move_pages(self) -> None:
        for page in self._moved:
            note, parent = self.notes[page], self._parent_of(page)
            # Its new folder may have been put inside it here.
            if not parent or note.pk not in upwards(parent.pk):
                note.parent = parent
                note.save(update_fields=["parent"])

    def _save_mentions(self) -> None:
        """In plain SQL: making 57,000 model instances would hold the lock five times as long."""
        rows = [
            (self.notes[page].pk, number, *columns_for(target), True)
            for page, composer in self._composers.items()
            for number, target in composer.added.items()
        ]
        columns = 'note_id, number, member_id, target_id, attachment_id, words, "current"'
        with connection.cursor() as cursor:
            for start in range(0, len(rows), _ROWS_A_STATEMENT):
                batch = rows[start : start + _ROWS_A_STATEMENT]
                values = ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(batch))
                sql = f"INSERT INTO {Mention._meta.db_table} ({columns}) VALUES {values}"
                cursor.execute(sql, [value for row in batch for value in row])

    def _adopt_loose_mentions(self) -> None:
        """Only in the Directors' pages. In a shared one, Players would see the link change."""
        new, resolver = set(self.plan.new), self.plan.vault.resolver
        loose = Mention.objects.filter(
            note__campaign=self.plan.names.table_id,
            note__audience=Audience.DIRECTORS,
            current=True,
            member=None,
            target=None,
            attachment=None,
        ).exclude(words="")
        found = defaultdict(list)
        for pk, words, source in loose.values_list("pk", "words", "note__source") if new else ():
            page = resolver.file(words, posixpath.dirname(source), False) or resolver.page(words)
            if isinstance(page, Page) and page in new:
                found[self.notes[page]].append(pk)
        for note, waiting in found.items():
            Mention.objects.filter(pk__in=waiting).update(target=note, words="")


def _version_of(note: Note) -> NoteVersion:
    kept = {name: getattr(note, name) for name in ("audience", "title", "editor_id", "saved_at")}
    return NoteVersion(note=note, **kept, **Body.of(note).columns)

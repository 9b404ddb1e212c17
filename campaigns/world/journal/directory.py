"""The Characters and pages that one viewer knows of. It reads only those that are asked for."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, count

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.engine.projection.cast import visible_member
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Handout, Note, NoteKey
from campaigns.world.journal.reading import readable
from campaigns.world.journal.stored_links import key_for, typable
from rules.markdown.headings import heading_id

Subject = CastMember | Note

# Enough of a note to name and list it.
LISTED = "campaign title audience topic author parent member picture opening binned".split()  # noqa: SIM905
_TOLD_APART = re.compile(r"(.+) \((?:note|[0-9]{1,5})\)")
_MOST_PARAMETERS = 900


class Directory:
    def __init__(self, state: TableState, viewer: Viewer) -> None:
        self.state, self.viewer = state, viewer
        self.table_id = state.campaign.pk
        self._notes: dict[int, Note | None] = {}
        # Whose page each is, among those that the viewer cannot read.
        self._owners: dict[int, int] = {}
        self._pages: dict[int, int | None] = {}
        self._keyed: dict[str, list[int]] = {}

    @cached_property
    def members(self) -> dict[int, CastMember]:
        return {each.pk: each for each in self.state.members if self.viewer.sees(each)}

    @cached_property
    def handouts(self) -> list[Handout]:
        return list(filter(self.viewer.sees_row, self.state.rows(Handout)))

    @property
    def pages(self) -> QuerySet[Note]:
        """All that the viewer may read, outside the bin."""
        return readable(self.table_id, self.viewer).filter(binned=False)

    def notes(self, ids: Collection[int]) -> dict[int, Note]:
        """Those that the viewer may read, in this order and without their texts."""
        for wanted in _batches(set(ids).difference(self._notes)):
            found = self.pages.only(*LISTED).in_bulk(wanted)
            self._notes |= dict.fromkeys(wanted) | found
            if unread := set(wanted) - found.keys():
                owned = Note.objects.filter(pk__in=unread, binned=False).exclude(member=None)
                self._owners.update(owned.values_list("pk", "member"))
        return {pk: note for pk in ids if (note := self._notes[pk])}

    def note(self, pk: int | None) -> Note | None:
        return self.notes([pk]).get(pk) if pk else None

    def one(self, note: Note) -> Subject:
        """A Character and its page are one thing, to whoever may know that it is theirs."""
        return (not note.binned and self._undisguised(note.member_id)) or note

    def subject(self, note_id: int | None = None, member_id: int | None = None) -> Subject | None:
        if not note_id:
            return visible_member(self.state, self.viewer, member_id or 0)
        if note := self.note(note_id):
            return self.one(note)
        return self._undisguised(self._owners.get(note_id))

    def _undisguised(self, member_id: int | None) -> CastMember | None:
        member = self.state.find(CastMember, member_id) if member_id else None
        return member if member and self.viewer.sees_face(member) else None

    def page_id(self, member: CastMember) -> int | None:
        """The id of a Character's page, which the viewer may yet be unable to read."""
        if not self.viewer.sees_face(member):
            return None
        if member.pk not in self._pages:
            own = Note.objects.filter(member=member, binned=False)
            self._pages[member.pk] = own.values_list("pk", flat=True).first()
        return self._pages[member.pk]

    def page_of(self, subject: Subject) -> Note | None:
        if isinstance(subject, Note):
            return subject
        return self.note(self.page_id(subject))

    def name(self, subject: Subject) -> str:
        return subject.title if isinstance(subject, Note) else self.viewer.name_of(subject)

    def expect(self, typed: Iterable[str]) -> None:
        """Look these names up together, ahead of `find` and `label`."""
        kinds = (NoteKey.Kind.TITLE, NoteKey.Kind.ALIAS)
        for wanted in _batches(set(map(key_for, typed)).difference(self._keyed)):
            keys = NoteKey.objects.filter(campaign=self.table_id, kind__in=kinds, key__in=wanted)
            rows = sorted(keys.values_list("note", "key"))
            self._keyed |= {key: [] for key in wanted}
            known = self.notes([pk for pk, _ in rows])
            for pk, key in rows:
                if pk in known:
                    self._keyed[key].append(pk)

    @cached_property
    def _members_by_key(self) -> dict[str, list[CastMember]]:
        found = defaultdict(list)
        for member in self.members.values():
            found[key_for(self.name(member))].append(member)
        return dict(found)

    def _answering_to(self, name: str) -> list[Subject]:
        """By name, title or alias: Characters first, then pages, oldest first."""
        self.expect([name])
        key = key_for(name)
        pages = map(self.one, self.notes(self._keyed[key]).values())
        return list(dict.fromkeys([*self._members_by_key.get(key, ()), *pages]))

    def _namesakes(self, name: str) -> list[Subject]:
        key = key_for(name)
        return [each for each in self._answering_to(name) if key_for(self.name(each)) == key]

    def _labels(self, name: str) -> Iterator[tuple[Subject, str]]:
        """Namesakes are told apart: Ash, Ash (note), Goblin (2)."""
        taken: set[str] = set()
        numbers = count(2)
        for at, subject in enumerate(self._namesakes(name)):
            own = typable(self.name(subject))
            marks = chain(["note"] if isinstance(subject, Note) else [], map(str, numbers))
            free = (m for m in marks if m not in taken and not self._namesakes(f"{own} ({m})"))
            taken.add(mark := next(free) if at else "")
            yield subject, f"{own} ({mark})" if mark else own

    def label(self, subject: Subject) -> str:
        """What to type for it."""
        subject = self.one(subject) if isinstance(subject, Note) else subject
        name = self.name(subject)
        return next((label for each, label in self._labels(name) if each == subject), typable(name))

    def find(self, typed: str) -> Subject | None:
        """By its label, else by an alias, else by a path such as `Places/Wick`."""
        if namesakes := self._namesakes(typed):
            return namesakes[0]
        if apart := _TOLD_APART.fullmatch(key_for(typed)):
            for subject, label in self._labels(apart[1]):
                if key_for(label) == apart[0]:
                    return subject
        return next(iter(self._answering_to(typed)), None) or self._by_path(typed)

    def _by_path(self, typed: str) -> Subject | None:
        *folders, name = typed.split("/")
        for subject in self._namesakes(name) if folders else ():
            page = self.page_of(subject)
            parent = self.subject(page.parent_id) if page and page.parent_id else None
            if parent and key_for(self.name(parent)) == key_for(folders[-1]):
                return subject
        return None

    def handout(self, typed: str) -> Handout | None:
        """Of two with one title, the later one that is out: a Director sees what Players do."""
        return self._handouts_by_key.get(key_for(typed))

    @cached_property
    def _handouts_by_key(self) -> dict[str, Handout]:
        ordered = sorted(self.handouts, key=lambda row: (row.is_out, row.pk))
        return {key_for(row.title): row for row in ordered}

    def address(self, found: Subject | Handout, heading: str = "") -> str:
        if isinstance(found, Handout):
            anchor = f"handout-{found.pk}"
            place = heading_id(anchor, heading) if heading else anchor
            return reverse("handouts", args=[self.table_id], fragment=place)
        route = "sheet" if isinstance(found, CastMember) else "journal_note"
        fragment = heading_id("note", heading) if heading else None
        return reverse(route, args=[self.table_id, found.pk], fragment=fragment)


def _batches(values: set) -> Iterator[list]:
    ordered = sorted(values)
    for start in range(0, len(ordered), _MOST_PARAMETERS):
        yield ordered[start : start + _MOST_PARAMETERS]

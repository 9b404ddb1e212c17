"""One reader's World as a vault. Names, numbers and order come only from what they may read."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from campaigns.engine import pictures
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import Attachment, CastMember, Mention, Note, Revelation
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.linking import bar_at
from campaigns.world.journal.mentions import Names, Subject, is_loose
from campaigns.world.journal.revelations import told_to, with_revealed
from campaigns.world.journal.stored_links import STORED, numbers_in
from campaigns.world.vault import kinds, properties
from campaigns.world.vault.file_names import Unique, safe, stem_of
from campaigns.world.vault.pages import KIND_KEY, TITLE_KEY, Tell
from rules import front_matter, limits
from rules.markdown.links import Link
from rules.secret_text import escaped
from rules.text import loose

_PICTURES = "Pictures"
_IS_A_PICTURE = re.compile(r"!\[\[[^\[\]|]+\.webp\]\]")
# The longest name with its number, twice for a folder's own note.
_ROOM_FOR_A_NAME = 2 * (limits.PAGE_NAME + 10)


def export_vault(table_id: int, viewer: Viewer, file: IO[bytes], tell: Tell) -> int:
    """Writes a zip, and returns the number of its notes."""
    tell("Gathering the pages", 0)
    return Export(Names(TableState.snapshot(table_id), viewer)).write(file, tell)


class Export:
    def __init__(self, names: Names) -> None:
        self.names = names
        visible = names.pages
        # Private ones last, so that they number nobody else's.
        notes = sorted(visible, key=lambda note: (note.audience == Audience.PRIVATE, note.pk))
        self._notes = {note.pk: note for note in notes}
        self._texts = _as_read(names, notes)
        self._mentions: dict[int, dict[str, Mention]] = defaultdict(dict)
        # Not only the current ones: a secret that was told may have left its page since.
        for mention in Mention.objects.filter(note__in=visible):
            self._mentions[mention.note_id][str(mention.number)] = mention
        read = list(self._mentions_read())
        self._targets = self._targets_of(read)
        self._linked = set(filter(None, self._targets.values()))
        self.keys = self._keys()
        self._taken = set(self.keys.values())
        self._folders = {posixpath.dirname(key) for key in self.keys.values()}
        self._paths = {each: self._path(each, key) for each, key in self.keys.items()}
        self._stems = Counter(loose(posixpath.basename(key)) for key in self.keys.values())
        self._pictures = _pictures_of(read)

    def _mentions_read(self) -> Iterator[Mention]:
        for note, text in self._texts.items():
            mentions = self._mentions[note.pk]
            yield from filter(None, (mentions.get(str(each)) for each in numbers_in([text])))

    def _targets_of(self, mentions: list[Mention]) -> dict[int, Subject | None]:
        """By mention: the page that it leads to, or the Character if they have none."""
        self.names.notes([each.target_id for each in mentions if each.target_id])
        followed = {each.pk: self.names.follow(each) for each in mentions}
        # Obsidian will link these by name, so they are given the file's.
        unlinked = [each for each in mentions if is_loose(each)]
        self.names.expect(each.words for each in unlinked)
        found = {words: self.names.find(words) for words in {each.words for each in unlinked}}
        followed |= {each.pk: found[each.words] for each in unlinked}
        members = {each for each in followed.values() if isinstance(each, CastMember)}
        pages: dict[Subject | None, Note | None] = {
            member: self.names.page_of(member) for member in members
        }
        return {pk: pages.get(subject) or subject for pk, subject in followed.items()}

    def _keys(self) -> dict[Subject, str]:
        """Each one's place in the tree. A Character with no page gets an empty note to link to."""
        children: dict[int | None, list[Note]] = defaultdict(list)
        for note in self._notes.values():
            children[note.parent_id if note.parent_id in self._notes else None].append(note)
        keys: dict[Subject, str] = {}
        unique = Unique()

        def place(note: Note, folder: str) -> None:
            waiting = [(note, folder)]
            for each, under in waiting:
                if each not in keys:
                    keys[each] = key = unique.take(posixpath.join(under, safe(each.title)))
                    inside = key if _has_room(key) else under
                    waiting += [(child, inside) for child in children[each.pk]]

        for note in [*children[None], *self._notes.values()]:
            place(note, "")
        members = (each for each in self._linked if isinstance(each, CastMember))
        for member in sorted(members, key=lambda each: each.pk):
            keys[member] = unique.take(safe(self.names.name(member)))
        return keys

    def _path(self, subject: Subject, key: str) -> str:
        """Without `.md`. A folder's note goes back inside it, if that is where it came from."""
        inside = f"{key}/{posixpath.basename(key)}"
        was_inside = isinstance(subject, Note) and subject.source == f"{key}/"
        if was_inside and self.names.viewer.is_director and inside not in self._taken:
            return inside
        return key

    def text(self, subject: Subject) -> str:
        """What its file says."""
        note = subject if isinstance(subject, Note) else None
        if note and self._is_only_a_folder(note):
            return ""
        key, title = self.keys[subject], note.title if note else self.names.name(subject)
        pairs, body = front_matter.split(self._with_links(note) if note else "")
        if note and note.topic != kinds.suggested(pairs, posixpath.dirname(key)):
            pairs = [*pairs, (KIND_KEY, note.topic)]
        if title != posixpath.basename(key):
            pairs = [*pairs, (TITLE_KEY, title)]
        return properties.written(_with_an_image(list(pairs)), body).strip("\n").rstrip()

    def _is_only_a_folder(self, note: Note) -> bool:
        key = self.keys[note]
        name = posixpath.basename(key)
        is_plain = not self._texts[note] and note.topic == Topic.OTHER and note.title == name
        if not is_plain or key not in self._folders or note in self._linked:
            return False
        # A child of the same name would be taken for its note.
        return f"{key}/{name}" not in self._taken

    def _with_links(self, note: Note) -> str:
        def linked(found: re.Match[str]) -> str:
            mark, number, heading, tail = found.groups("")
            if not (mention := self._mentions[note.pk].get(number)):
                return mark
            if name := self._name(mention):
                if is_loose(mention) and not tail and loose(name) != loose(escaped(mention.words)):
                    tail = bar_at(found) + escaped(mention.words)
                heading = heading if self.names.reads_heading(mention) else ""
                return f"{mark}{Link(name, heading, tail)}"
            return mark + escaped(Link(self.names.words(mention), "", tail).words)

        return re.sub(f"(!?){STORED.pattern}", linked, self._texts[note])

    def _name(self, mention: Mention) -> str:
        """The shortest that Obsidian cannot mistake. Blank for what the reader may not follow."""
        if mention.attachment_id:
            return self._pictures[mention.attachment_id][0]
        if target := self._targets.get(mention.pk):
            stem = posixpath.basename(path := self._paths[target])
            return stem if self._stems[loose(stem)] == 1 else path
        return escaped(mention.words) if is_loose(mention) else ""

    def write(self, file: IO[bytes], tell: Tell) -> int:
        subjects = [
            each
            for each in sorted(self.keys, key=self._paths.__getitem__)
            if not (isinstance(each, Note) and self._is_only_a_folder(each))
        ]
        with ZipFile(file, "w") as archive:
            for done, subject in enumerate(subjects):
                tell("Writing the notes", 50 * done // len(subjects))
                text = self.text(subject)
                _add(archive, f"{self._paths[subject]}.md", f"{text}\n".encode() if text else b"")
            for done, (name, stored) in enumerate(sorted(self._pictures.values())):
                tell("Adding the pictures", 50 + 50 * done // len(self._pictures))
                if pictures.exists(self.names.table_id, stored):
                    content = pictures.read(self.names.table_id, stored)
                    _add(archive, f"{_PICTURES}/{name}", content, ZIP_STORED)
            _mark_the_root(archive)
        return len(subjects)


def _as_read(names: Names, notes: list[Note]) -> dict[Note, str]:
    """A Director gets a page as it stands, without the words of blocks that were once revealed."""
    told: dict[int, list[Revelation]] = defaultdict(list)
    if not names.viewer.is_director:
        for each in told_to(names.viewer).filter(note__campaign=names.table_id):
            told[each.note_id].append(each)
    return {note: with_revealed(names.viewer, note, told[note.pk]) for note in notes}


def _has_room(folder: str) -> bool:
    """Whether an import would take what lies in it. If not, its children go beside it."""
    is_shallow = folder.count("/") + 3 <= limits.VAULT_DEPTH
    return is_shallow and len(folder) + _ROOM_FOR_A_NAME <= limits.VAULT_PATH


def _pictures_of(mentions: list[Mention]) -> dict[int, tuple[str, str]]:
    """By attachment: its name in the vault, and its file here. Every one is kept as a WebP."""
    shown = Attachment.objects.in_bulk({each.attachment_id for each in mentions} - {None})
    unique = Unique()
    return {
        pk: (unique.take(safe(stem_of(shown[pk].name)), ".webp"), shown[pk].picture)
        for pk in sorted(shown)
    }


def _with_an_image(pairs: properties.Pairs) -> properties.Pairs:
    """Obsidian's cards read a link under `image`, and no embed."""
    key = "picture" if any(loose(name) == "image" for name, _ in pairs) else "image"
    return [
        (key, value[1:]) if name == "picture" and _IS_A_PICTURE.fullmatch(value) else (name, value)
        for name, value in pairs
    ]


def _add(archive: ZipFile, name: str, content: bytes, packing: int = ZIP_DEFLATED) -> None:
    """With no date, so that the same World always makes the same file."""
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    archive.writestr(member, content, packing)


def _mark_the_root(archive: ZipFile) -> None:
    """An import would take a lone folder for the vault's wrapping."""
    tops = {"".join(name.partition("/")[:2]) for name in archive.namelist()}
    if len(tops) == 1 and tops.pop().endswith("/"):
        _add(archive, ".obsidian/.keep", b"")

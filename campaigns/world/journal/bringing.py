"""Reading a seat's own download back in, as after a campaign has moved to another site."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Note, Seat
from campaigns.models.journal import Audience, Topic
from campaigns.world.journal.indexing import reindex
from campaigns.world.journal.linking import Linker, adopt_loose_mentions
from campaigns.world.journal.mentions import Names, is_stranded
from campaigns.world.journal.notebook import ON_A_SHEET
from campaigns.world.journal.reading import ONLY_ME, readable
from campaigns.world.journal.secrets import text_for
from campaigns.world.journal.stored_links import STORED
from campaigns.world.journal.versions import Page, readable_versions
from campaigns.world.journal.writing import locked_journal
from characters.sheets.notes import read_note, write_note
from rules import limits
from rules.markdown.links import LINK, Link
from rules.text import fold

LONGEST_TITLE = 100
_TOPICS = {topic.label: topic.value for topic in Topic}
# Any character may stand for the "·" after the topic, which some text editors cannot save.
_HEAD = re.compile(
    r"^(?P<title>.+)\n[^\S\n]*=+[^\S\n]*\n[^\S\n]*"
    rf"(?:(?P<topic>{'|'.join(_TOPICS)})\s\S\s(?P<readers>Only\sme|Shared|\w+\sonly)|{ON_A_SHEET})"
    r"[^\S\n]*$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class IncomingNote:
    title: str
    text: str
    # Blank for notes on a sheet, whose title is the Character's name.
    topic: str
    private: bool


@dataclass(frozen=True)
class NoteCounts:
    added: int
    already_here: int
    not_private: int

    def __str__(self) -> str:
        here = f" Already here: {self.already_here}." if self.already_here else ""
        others = f" Not private, and so left out: {self.not_private}." if self.not_private else ""
        return f"Notes added: {self.added}.{here}{others}"


def entries_in(download: str) -> list[IncomingNote]:
    text = re.sub(r"\r+\n|\r", "\n", download)
    heads = list(_HEAD.finditer(text))
    if not heads:
        raise ValidationError("There are no notes in that. Choose the file from Download all.")
    if lost := re.search(r"(?m)^(.+)\n=+\s*\n", text[: heads[0].start()]):
        raise ValidationError(f"The line under “{lost[1][:40]}” no longer says who can read it.")
    if len(heads) > limits.NOTES_AT_ONCE:
        raise ValidationError(f"Bring at most {limits.NOTES_AT_ONCE:,} notes at once.")
    ends = [*(head.start() for head in heads[1:]), len(text)]
    return [_entry(head, text[head.end() : end]) for head, end in zip(heads, ends, strict=True)]


def _entry(head: re.Match[str], text: str) -> IncomingNote:
    private = fold(head["readers"] or ONLY_ME) == fold(ONLY_ME)
    entry = IncomingNote(
        head["title"].strip(), text.strip(), _TOPICS.get(head["topic"], ""), private
    )
    if private and not 0 < len(entry.title) <= LONGEST_TITLE:
        raise ValidationError(
            f"“{entry.title[:40]}” needs a title of 1 to {LONGEST_TITLE} letters."
        )
    if private and len(entry.text) > limits.PAGE:
        raise ValidationError(f"“{entry.title}” is over {limits.PAGE:,} characters. Shorten it.")
    return entry


def bring_notes(*, seat: Seat, entries: list[IncomingNote]) -> NoteCounts:
    """Add the private notes, in one transaction. The shared ones came with the campaign."""
    private = [entry for entry in entries if entry.private]
    with locked_journal(seat) as names:
        here, on_sheets, made = set(_written_before(names)), 0, {}
        for entry in private:
            if not entry.topic and (new := _put_on_a_sheet(names, seat, entry)) is not None:
                on_sheets += new
                continue
            title = entry.title if entry.topic else f"Notes on {entry.title}"[:LONGEST_TITLE]
            if (fold(title), _nameless(entry.text)) not in here:
                made[_begin(names, title, entry.topic or Topic.PERSON)] = entry.text
        # Read the names again, so that the new notes can mention one another.
        reindex(made)
        names = Names(names.state, names.viewer)
        for note, text in made.items():
            _fill(names, note, text)
        for entry in entries:
            if not entry.private:
                _mend_mentions(names, entry)
        Seat.objects.filter(pk=seat.pk).update(notes_stayed_behind=False)
    added = on_sheets + len(made)
    return NoteCounts(added, len(private) - added, len(entries) - len(private))


def _written_before(names: Names) -> Iterator[tuple[str, str]]:
    """The seat's notes, with binned ones and old versions, so none is brought in a second time."""
    viewer = names.viewer
    own = readable(names.table_id, viewer).filter(author=viewer.seat_id)
    for note in own:
        pages: list[Page] = [note, *readable_versions(note, viewer)]
        for page in pages:
            yield fold(page.title), _nameless(text_for(viewer, page))


def _nameless(text: str) -> str:
    """The text with its mentions blanked, for comparing: what they name may have been renamed."""
    return fold(LINK.sub("[[]]", text))


def _put_on_a_sheet(names: Names, seat: Seat, entry: IncomingNote) -> bool | None:
    """Add it to a sheet's notes, and say whether it was new there.

    Returns None if its title is not the name of exactly one Character, or if it would not fit.
    """
    named = [each for each in names.members.values() if fold(names.name(each)) == fold(entry.title)]
    if len(named) != 1:
        return None
    before = read_note(seat=seat, member=named[0])
    if fold(entry.text) in fold(before):
        return False
    text = f"{before}\n\n{entry.text}".strip()
    if len(text) > limits.NOTES:
        return None
    write_note(seat=seat, member=named[0], text=text, seen=before)
    return True


def _begin(names: Names, title: str, topic: str) -> Note:
    writer = {"author_id": names.viewer.seat_id, "editor_id": names.viewer.seat_id}
    return Note.objects.create(
        campaign_id=names.table_id, audience=Audience.PRIVATE, title=title, topic=topic, **writer
    )


def _fill(names: Names, note: Note, text: str) -> None:
    try:
        body = Linker(names, note).store(text)
    except Refusal as refusal:
        raise Refusal(f"“{note.title}”: {refusal}") from None
    Note.objects.filter(pk=note.pk).update(**body.columns)
    note.refresh_from_db()
    reindex([note])
    adopt_loose_mentions(note)


def _mend_mentions(names: Names, entry: IncomingNote) -> None:
    """A shared note that mentioned a private one links to it again, if it has not changed."""
    shared = readable(names.table_id, names.viewer).filter(title=entry.title)
    for note in shared.filter(audience=Audience.SHARED):
        text = text_for(names.viewer, note)
        if _nameless(text) != _nameless(entry.text):
            continue
        stranded = {str(each.number): each for each in note.mentions.all() if is_stranded(each)}
        for stored, typed in zip(LINK.finditer(text), LINK.findall(entry.text), strict=False):
            mention, target = STORED.fullmatch(stored[0]), names.find(Link.parse(typed).name)
            if mention and mention[1] in stranded and isinstance(target, Note):
                note.mentions.filter(number=mention[1]).update(target=target)

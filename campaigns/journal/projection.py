"""Notes as one viewer reads them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaigns.journal.mentions import Names
from campaigns.journal.reading import audience_label, keeps, readable, readable_versions
from campaigns.models import Mention, Note
from campaigns.models.journal import Audience, Topic
from campaigns.projection.panels import panel
from campaigns.projection.viewer import AUDIENCE, Viewer
from campaigns.state import TableState
from rules.text import fold

GIST = 160
MOST_VERSIONS = 50


@dataclass(frozen=True)
class NoteLink:
    id: int
    title: str
    topic: str
    audience: str
    shared: bool
    # Markdown, cut short.
    gist: str = ""


@dataclass(frozen=True)
class Writing:
    id: int
    title: str
    markdown: str
    editor: str
    saved_at: datetime


@dataclass(frozen=True)
class NoteView:
    link: NoteLink
    writing: Writing
    binned: bool
    keeps: bool
    has_versions: bool
    backlinks: tuple[NoteLink, ...]
    # For a Director: each name in a shared note that Players read differently, and how.
    disguises: tuple[tuple[str, str], ...]


def _link(state: TableState, note: Note, gist: str = "") -> NoteLink:
    audience = audience_label(note.audience, state.ruleset)
    shared = note.audience == Audience.SHARED
    return NoteLink(note.pk, note.title, Topic(note.topic).label, audience, shared, gist)


def search(names: Names, words: str, *, topic: str = "", binned: bool = False) -> list[NoteLink]:
    """By title, those that match in it first. Only what this viewer would read is searched."""
    notes = readable(names.table_id, names.viewer).filter(binned=binned)
    wanted, found = fold(words).split(), []
    for note in (notes.filter(topic=topic) if topic else notes).prefetch_related("mentions"):
        title, text = fold(note.title), names.as_plain(note.text, note.mentions.all())
        missing = [word for word in wanted if word not in title]
        folded = fold(text) if missing else ""
        if all(word in folded for word in missing) and (not binned or keeps(names.viewer, note)):
            found.append((bool(missing), title, _link(names.state, note, _gist(text, missing))))
    return [link for *_, link in sorted(found, key=lambda each: each[:2])]


def _gist(text: str, words: list[str]) -> str:
    """The opening, or the first line with a word that was searched for."""
    if words:
        text = next((line for line in text.splitlines() if words[0] in fold(line)), text)
        start = fold(text).find(words[0]) - GIST // 2
        text = f"…{text[start:]}" if start > 0 else text
    return text[: GIST * 2]


def _backlinks(names: Names, **to: int) -> tuple[NoteLink, ...]:
    sources = readable(names.table_id, names.viewer).filter(binned=False)
    mentions = Mention.objects.filter(note__in=sources, current=True, **to)
    found = mentions.select_related("note").defer("note__text")
    notes = {mention.note for mention in found if names.follow(mention)}
    ordered = sorted(notes, key=lambda note: (fold(note.title), note.pk))
    return tuple(_link(names.state, note) for note in ordered)


@dataclass(frozen=True)
class Mentioned:
    member_id: int
    notes: tuple[NoteLink, ...]


@panel("backlinks", "sheet")
def _on_a_sheet(state: TableState, viewer: Viewer, subject: int) -> Mentioned:
    return Mentioned(subject, _backlinks(Names(state, viewer), member=subject))


def find(state: TableState, viewer: Viewer, note_id: int) -> Note | None:
    note = readable(state.campaign.pk, viewer).filter(pk=note_id).select_related("editor").first()
    return note if note and (not note.binned or keeps(viewer, note)) else None


@panel("journal_note", "journal_note")
def _note(state: TableState, viewer: Viewer, subject: int) -> NoteView | None:
    note = find(state, viewer, subject)
    if note is None:
        return None
    names, mentions = Names(state, viewer), list(note.mentions.filter(current=True))
    markdown = names.as_markdown(note.text, mentions)
    shows = viewer.is_director and note.audience == Audience.SHARED
    return NoteView(
        link=_link(state, note),
        writing=Writing(note.pk, note.title, markdown, note.editor.name, note.saved_at),
        binned=note.binned,
        keeps=keeps(viewer, note),
        has_versions=readable_versions(note, viewer).exists(),
        backlinks=_backlinks(names, target=note.pk),
        disguises=_disguises(names, mentions) if shows else (),
    )


def _disguises(names: Names, mentions: Iterable[Mention]) -> tuple[tuple[str, str], ...]:
    public = Names(names.state, AUDIENCE)
    pairs = {(names.words(mention), public.words(mention)) for mention in mentions}
    return tuple(sorted((mine, theirs) for mine, theirs in pairs if mine != theirs))


def versions(names: Names, note: Note) -> list[Writing]:
    mentions = list(note.mentions.all())
    found = readable_versions(note, names.viewer).select_related("editor")[:MOST_VERSIONS]
    return [
        Writing(
            old.pk, old.title, names.as_markdown(old.text, mentions), old.editor.name, old.saved_at
        )
        for old in found
    ]

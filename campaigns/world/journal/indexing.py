"""What a note is listed and found by. All of it is derived from the note and its Mentions."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps

from campaigns.models import Note, NoteKey
from campaigns.world.journal.searched_words import for_the_index
from campaigns.world.journal.stored_links import STORED, key_for
from rules import front_matter, limits
from rules.secret_text import Secret, split
from rules.text import fold

OPENING = 320
DERIVED = ("sort_key", "opening", "picture")
_BATCH = 200
_TAG = re.compile(r"(?<!\S)#(?![0-9]+\b)(\w[\w/-]*)")
_NOT_PROSE = re.compile(r"^(```|~~~)(?s:.*?)(?:^\1|\Z)|`[^`\n]*`|\[\[[^\[\]\n]*\]\]", re.MULTILINE)
# Headings, tables, pictures and code say little of what a page is about.
_NO_OPENING = re.compile(r"(?m)^(?:#+ .*|\|.*|```(?s:.*?)(?:```|\Z))|!\[\[[^\[\]\n]*\]\]")


@dataclass(frozen=True)
class Named:
    """As much of a Mention as the index needs."""

    words: str
    picture: str


@dataclass(frozen=True)
class Entry:
    note: Note
    # Each kind and key, with its spelling.
    keys: dict[tuple[str, str], str]
    words: str


def reindex(notes: Collection[Note], apps: Apps = installed) -> None:
    """Call it once a note and its Mentions are saved. A migration passes its own `apps`."""
    ordered = list(notes)
    for start in range(0, len(ordered), _BATCH):
        _reindex(ordered[start : start + _BATCH], apps)


def index_the_unindexed(apps: Apps = installed, **which: Any) -> None:
    """For the notes of a release that had no index, in its database or in a campaign file."""
    notes = apps.get_model("campaigns", "Note").objects
    ids = list(notes.filter(sort_key="", **which).values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        reindex(notes.filter(pk__in=ids[start : start + _BATCH]), apps)


def _reindex(notes: list[Note], apps: Apps) -> None:
    named: dict[int, dict[str, Named]] = defaultdict(dict)
    columns = ("note", "number", "words", "attachment__picture")
    current = apps.get_model("campaigns", "Mention").objects.filter(note__in=notes, current=True)
    for pk, number, words, picture in current.values_list(*columns):
        named[pk][str(number)] = Named(words, picture or "")
    entries = [derive(note, named[note.pk]) for note in notes]
    apps.get_model("campaigns", "Note").objects.bulk_update(notes, DERIVED)
    save_entries(entries, apps)


def derive(note: Note, named: Mapping[str, Named]) -> Entry:
    """Sets its `DERIVED` columns. It needs no database, so an import does it before its lock."""
    text, secrets = _parts(note)
    pairs, body = front_matter.split(text)
    note.sort_key, note.opening = fold(note.title), _opening(body)
    note.picture = _picture(pairs, named)
    called = {number: each.words for number, each in named.items()}
    words = for_the_index(note.title, text, secrets, called)
    return Entry(note, _keys(note.title, pairs, body), words)


def save_entries(entries: list[Entry], apps: Apps = installed) -> None:
    keys, texts = (apps.get_model("campaigns", name) for name in ("NoteKey", "NoteText"))
    new_keys, new_texts = [], []
    for entry in entries:
        whose = {"campaign_id": entry.note.campaign_id, "note_id": entry.note.pk}
        for (kind, key), shown in entry.keys.items():
            new_keys.append(keys(kind=kind, key=key, shown=shown, **whose))
        new_texts.append(texts(words=entry.words, **whose))
    for model, rows in ((keys, new_keys), (texts, new_texts)):
        model.objects.filter(note__in=[each.note.pk for each in entries]).delete()
        model.objects.bulk_create(rows, _BATCH)


def _parts(note: Note) -> tuple[str, list[str]]:
    """The open text, and the words of each secret."""
    if note.secrets is None:
        text, secrets = split(note.text)
        return text, [each.words for each in secrets]
    return note.text, [Secret(0, each["text"]).words for each in note.secrets]


def _opening(body: str) -> str:
    """It never ends inside a mention."""
    start = _NO_OPENING.sub("", body[: 20 * OPENING]).strip()[:OPENING]
    return re.sub(r"\[\[[^\]]*\]?\Z", "", start)


def _picture(pairs: list[front_matter.Pair], named: Mapping[str, Named]) -> str:
    embeds = STORED.finditer(" ".join(front_matter.values(pairs, front_matter.PICTURE)))
    return next((named[each[1]].picture for each in embeds if each[1] in named), "")


def _keys(title: str, pairs: list[front_matter.Pair], body: str) -> dict[tuple[str, str], str]:
    """Each kind and key, with its first spelling."""
    found: dict[tuple[str, str], str] = {}
    for kind, shown in [(NoteKey.Kind.TITLE, title), *_aliases_and_tags(pairs, body)]:
        if 0 < len(shown) <= limits.PAGE_NAME and not STORED.search(shown):
            found.setdefault((kind, key_for(shown)), shown)
    return found


def _aliases_and_tags(pairs: list[front_matter.Pair], body: str) -> Iterator[tuple[Any, str]]:
    for alias in front_matter.values(pairs, front_matter.ALIASES):
        yield NoteKey.Kind.ALIAS, alias
    inline = _TAG.findall(_NOT_PROSE.sub(" ", body)) if "#" in body else []
    for tag in [*front_matter.values(pairs, front_matter.TAGS), *inline][: limits.PAGE_TAGS]:
        yield NoteKey.Kind.TAG, tag.lstrip("#")

"""Which of a campaign's pages each note of a vault is, so that importing again doubles nothing."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property

from campaigns.models import Note
from campaigns.world.journal.mentions import Names
from campaigns.world.vault import digests
from campaigns.world.vault.exporting import Export
from campaigns.world.vault.pages import Page, Picture
from rules.text import loose


def key_of(note: Note) -> str:
    return note.source.removesuffix("/")


def is_the_same_file(page: Page, note: Note) -> bool:
    """As it was last imported, though it may lie in another folder."""
    is_namesake = posixpath.basename(page.key) == posixpath.basename(key_of(note))
    return is_namesake and digests.of_file(page) == digests.as_imported(note)


class Matching:
    """The surest signs are tried first. A sign that two notes share says nothing."""

    def __init__(
        self,
        names: Names,
        pages: list[Page],
        notes: list[Note],
        is_known: Callable[[Picture], bool],
    ) -> None:
        self._names, self._is_known = names, is_known
        self._pages, self._notes = pages, notes
        self.found: dict[Page, Note] = {}
        self._pair(
            lambda page: (page.key, digests.of_file(page)),
            lambda note: (key_of(note), digests.as_imported(note)),
        )
        self._pair(self._as_a_file, self._as_exported)
        # Those whose file is as it was last imported, or as an export would write it now.
        self.unchanged = set(self.found)
        self._pair(lambda page: page.key, key_of)
        self._pair(lambda page: loose(page.key), lambda note: loose(key_of(note)))
        self._pair(lambda page: loose(page.key), lambda note: loose(self._exported_key(note)))
        self._follow_moves(imported=sum(bool(note.source) for note in notes))

    def _follow_moves(self, imported: int) -> None:
        self._pair(
            lambda page: page.raw and (_name(page.key), digests.of_file(page)),
            lambda note: (_name(key_of(note)), digests.as_imported(note)),
        )
        # In another vault, the same name or the same words are another note's.
        if 2 * sum(bool(note.source) for note in self.found.values()) >= imported:
            self._pair(lambda page: page.raw and digests.of_file(page), digests.as_imported)
            self._pair(lambda page: _name(page.key), lambda note: _name(key_of(note)))

    def _pair(
        self, of_page: Callable[[Page], Hashable], of_note: Callable[[Note], Hashable]
    ) -> None:
        if not (self._pages and self._notes):
            return
        pages, notes = defaultdict(list), defaultdict(list)
        for page in self._pages:
            pages[of_page(page)].append(page)
        for note in self._notes:
            notes[of_note(note)].append(note)
        for sign, alike in pages.items():
            if sign and len(alike) == len(notes[sign]) == 1:
                self.found[alike[0]] = notes[sign][0]
        taken = set(self.found.values())
        self._pages = [each for each in self._pages if each not in self.found]
        self._notes = [each for each in self._notes if each not in taken]

    @cached_property
    def _export(self) -> Export:
        return Export(self._names)

    @cached_property
    def _keys(self) -> set[str]:
        return {page.key for page in self._pages}

    def _exported_key(self, note: Note) -> str:
        return self._export.keys.get(note, "")

    def _as_a_file(self, page: Page) -> Hashable:
        return all(map(self._is_known, page.pictures)) and (page.key, page.raw)

    def _as_exported(self, note: Note) -> Hashable:
        key = self._exported_key(note)
        return key in self._keys and (key, self._export.text(note))


def _name(key: str) -> str:
    return loose(posixpath.basename(key))

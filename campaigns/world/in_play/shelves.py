"""Sorting the NPCs by what a reader knows of them. It reads a few columns of each, and no sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import starmap
from typing import NamedTuple

from django.db.models import Max, Q
from django.db.models.fields.json import KT

from campaigns.engine.kinds import characters_at
from campaigns.engine.lines import LineKind
from campaigns.engine.mobs import FEW
from campaigns.engine.names import label, stem
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.history.reading import STANDING, tagged
from campaigns.models import CastMember, Event, Persona, Scene
from campaigns.world.in_play.keeping import gathered, through_routine
from campaigns.world.in_play.knowing import Known, names_for
from campaigns.world.in_play.sightings import Sighting, sightings
from campaigns.world.journal.reading import readable
from rules.text import fold

# Someone who has been in none of this many Scenes is long gone.
LONG_GONE = 15


class Shelf(IntEnum):
    MET = 0
    UNMET = 1
    EXTRAS = 2
    GONE = 3

    @property
    def key(self) -> str:
        return self.name.lower()


class Person(NamedTuple):
    known: Known
    # As the reader knows it.
    name: str
    # The name without its number.
    kind: str
    # Oldest first.
    seen: tuple[Sighting, ...]
    # Where they stand if they have no page and have never spoken, and if they have either.
    shelf: Shelf
    shelf_if_noted: Shelf


class _Row(NamedTuple):
    pk: int
    true_name: str
    alias: str
    hidden: bool
    perished: bool
    character: int

    @property
    def known(self) -> Known:
        return Known(self.pk, self.alias or self.true_name, self.alias)


def shelved(state: TableState, viewer: Viewer) -> dict[Shelf, list[Person]]:
    """Those last seen come first, and of those not met the last to be made."""
    people = through_routine(state, ("people", viewer.is_director), lambda: _people(state, viewer))
    paged, voices = _with_pages(state, viewer), _voices(state)
    shelves: dict[Shelf, list[Person]] = {shelf: [] for shelf in Shelf}
    for each in people:
        signed = voices.get(each.known.id)
        names = signed and names_for(state, viewer, each.known)
        has_spoken = signed and (names is None or signed & names)
        noted = has_spoken or each.known.id in paged
        shelves[each.shelf_if_noted if noted else each.shelf].append(each)
    return shelves


def _people(state: TableState, viewer: Viewer) -> list[Person]:
    npcs = CastMember.objects.filter(campaign=state.table_id, character__is_lead=False)
    columns = ("pk", "character__name", "alias", "hidden", "character__perished", "character")
    in_sight = npcs if viewer.is_director else npcs.filter(hidden=False)
    rows = [*map(_Row._make, in_sight.order_by("-pk").values_list(*columns))]
    seen = sightings(state, viewer, (row.known for row in rows), Q())
    sorter = _Sorter(state, viewer, rows)
    people = [sorter.person(row, tuple(seen.get(row.pk, ()))) for row in rows]
    met = (each for each in people if each.shelf is not Shelf.UNMET)
    return [*sorted(met, key=sorter.rank), *(each for each in people if each.shelf is Shelf.UNMET)]


class _Sorter:
    def __init__(self, state: TableState, viewer: Viewer, rows: list[_Row]) -> None:
        self._state, self._viewer = state, viewer
        scenes = Scene.objects.filter(campaign=state.table_id)
        self._numbers = dict(scenes.values_list("pk", "number"))
        self._recent = set(sorted(self._numbers, key=self._numbers.__getitem__)[-LONG_GONE:])
        self._on_stage = {each.pk for each in state.at_hand}
        self._kinds = Counter(stem(self._name(row)) for row in rows)
        personas = Persona.objects.filter(character__in=characters_at(state.table_id))
        written = personas.exclude(role="", want="", voice="", hidden_truth="")
        self._played = {*written.values_list("character", flat=True)} if viewer.is_director else ()

    def _name(self, row: _Row) -> str:
        return row.true_name if self._viewer.is_director else row.known.shown_name

    def person(self, row: _Row, seen: tuple[Sighting, ...]) -> Person:
        here = row.pk in self._on_stage
        if row.hidden and not (seen or row.perished):
            shelf = Shelf.UNMET
        elif row.perished or (seen and not here and seen[-1].scene_id not in self._recent):
            shelf = Shelf.GONE
        else:
            shelf = Shelf.MET
        is_extra = shelf is not Shelf.UNMET and self._is_extra(row, here=here)
        name = self._name(row)
        return Person(row.known, name, stem(name), seen, Shelf.EXTRAS if is_extra else shelf, shelf)

    def _is_extra(self, row: _Row, *, here: bool) -> bool:
        """One of a mob, or someone off stage who has only a number or a kind for a name."""
        name = self._name(row)
        if (kind := stem(name)) != name and self._kinds[kind] >= FEW:
            return True
        if here or row.character in self._played:
            return False
        return kind != name or bool(self._state.library.emblem_for(kind))

    def rank(self, person: Person) -> tuple[object, ...]:
        last = self._numbers.get(person.seen[-1].scene_id, 0) if person.seen else 0
        return -last, label(person.name), person.known.id


def _with_pages(state: TableState, viewer: Viewer) -> set[int]:
    """While someone is disguised, it is a secret which page is theirs."""
    pages = readable(state.table_id, viewer).filter(binned=False, member__isnull=False)
    pages = pages if viewer.is_director else pages.filter(member__alias="")
    return set(pages.values_list("member", flat=True))


@dataclass(frozen=True)
class _Voice:
    # Not compared, so that only the last time that each one spoke is kept.
    sequence: int = field(compare=False)
    tags: str
    signed: str


def _voices(state: TableState) -> dict[int, set[str]]:
    """By member, the folded names under which they have spoken to the whole table."""

    def find(where: Q) -> Iterator[_Voice]:
        events = Event.objects.filter(where, STANDING, campaign=state.table_id)
        talk = events.filter(tagged([LineKind.TALK]), facts__isnull=False)
        grouped = talk.values("tags", signed=KT("facts__0__who")).annotate(last=Max("sequence"))
        return starmap(_Voice, grouped.values_list("last", "tags", "signed"))

    voices: dict[int, set[str]] = {}
    for each in gathered(state, "voices", find, lambda trace: trace.has(LineKind.TALK)):
        if each.signed and (first := each.tags[1:].partition("]")[0]).isdecimal():
            voices.setdefault(int(first), set()).add(fold(str(each.signed)))
    return voices

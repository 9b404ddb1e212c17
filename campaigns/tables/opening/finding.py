"""Finding an NPC or a note by a few letters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.models import CastMember, Persona
from campaigns.world.journal.mentions import Names
from campaigns.world.journal.reading import readable
from campaigns.world.journal.searching import matching_pages
from rules.art.faces import Face
from rules.search.query import Query
from rules.text import fold

MOST_FOUND = 12


@dataclass(frozen=True)
class Found:
    # "member" or "note", which with the id makes the query that opens it.
    kind: str
    id: int
    name: str
    hint: str
    face: Face | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}={self.id}"


def _everything(state: TableState, viewer: Viewer) -> Iterator[Found]:
    """The NPCs on stage, the notes saved last, then the newest NPCs. It reads only their names."""
    npcs = CastMember.objects.filter(campaign=state.table_id, character__is_lead=False)
    personas = Persona.objects.filter(character__in=npcs.values("character"))
    roles = dict(personas.values_list("character", "role"))
    on_stage, others = {member.pk for member in state.at_hand}, []
    columns = ("pk", "character", "character__name", "alias")
    for pk, character, name, alias in npcs.order_by("-pk").values_list(*columns):
        hint = " · ".join(filter(None, [alias and f"as {alias}", roles.get(character)]))
        if pk in on_stage:
            yield Found("member", pk, name, hint)
        else:
            others.append(Found("member", pk, name, hint))
    notes = readable(state.table_id, viewer).filter(binned=False).order_by("-saved_at")
    notes = notes.exclude(member__in=npcs)
    yield from (Found("note", pk, title, "") for pk, title in notes.values_list("pk", "title"))
    yield from others


def with_faces(state: TableState, viewer: Viewer, found: list[Found]) -> list[Found]:
    """Only those who were found are read whole."""
    members = state.among(CastMember, [each.id for each in found if each.kind == "member"])
    faces = {("member", member.pk): viewer.face_of(member, state) for member in members}
    return [replace(each, face=faces.get((each.kind, each.id))) for each in found]


def recent(state: TableState, viewer: Viewer, keys: list[str]) -> list[Found]:
    """Those with these keys come first."""
    known = {each.key: each for each in _everything(state, viewer)}
    return [known[key] for key in dict.fromkeys([*keys, *known]) if key in known][:MOST_FOUND]


def matching(state: TableState, viewer: Viewer, typed: str) -> list[Found]:
    """By name, alias or role. Only if that finds nothing are the pages' texts searched."""
    letters, ranked = fold(typed), []
    for each in _everything(state, viewer):
        name = fold(each.name)
        if all(word in f"{name} {fold(each.hint)}" for word in letters.split()):
            starts = not name.startswith(letters), f" {letters}" not in f" {name}"
            rank = name != letters, *starts, letters not in name
            ranked.append((rank, each))
    if not ranked:
        hits = islice(matching_pages(Names(state, viewer), Query.parse(typed)), MOST_FOUND)
        notes = (hit.page.note for hit in hits)
        return [Found("note", note.pk, note.title, "in its text") for note in notes]
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:MOST_FOUND]]

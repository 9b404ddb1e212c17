"""The part of a page that play writes."""

from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q

from campaigns.engine.mobs import FEW, mobs
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.history.reading import STANDING, tagged
from campaigns.models import Appearance, CastMember, Event, Note, NoteKey, Scene
from campaigns.world.in_play import quoting
from campaigns.world.in_play.keeping import through_routine
from campaigns.world.in_play.knowing import Known, names_for, told_names
from campaigns.world.in_play.quoting import Quoted
from campaigns.world.in_play.sightings import (
    SceneMoment,
    Sighting,
    meetings,
    scene_moments,
    sightings,
)
from campaigns.world.in_play.threads import ThreadLink, threads_about
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.sections import page_section
from rules.art.faces import Face
from rules.text import fold

MOST_SCENES = 8
MOST_MET = 24


@dataclass(frozen=True)
class Scenes:
    first: SceneMoment
    # Newest first.
    latest: tuple[SceneMoment, ...]
    count: int

    @property
    def unlisted(self) -> int:
        return self.count - len(self.latest)


@dataclass(frozen=True)
class Met:
    id: int
    # Such as Goblin ×4, for a mob.
    name: str
    face: Face


@dataclass(frozen=True)
class Record:
    threads: tuple[ThreadLink, ...]
    linking: tuple[Quoted, ...]
    scenes: Scenes | None = None
    # For a Character.
    member: int | None = None
    is_lead: bool = False
    said: tuple[Quoted, ...] = ()
    trades: tuple[Quoted, ...] = ()
    # For a place.
    met: tuple[Met, ...] = ()


@page_section("campaigns/world/in_play/panels/in_play.html", of_the_log=True)
def _record(names: Names, subject: Subject) -> Record | None:
    record = _of_page(names, subject) if isinstance(subject, Note) else _of_member(names, subject)
    parts = (record.threads, record.linking, record.scenes, record.said, record.trades)
    return record if any(parts) else None


def _of_member(names: Names, member: CastMember) -> Record:
    state, viewer = names.state, names.viewer
    known = Known(member.pk, member.shown_name, member.alias)
    signing = None if member.is_lead and not member.alias else names_for(state, viewer, known)
    called = told_names(state, known) | {fold(viewer.name_of(member))}
    called |= _keys_of(page) if (page := names.page_of(member)) else frozenset()
    scenes, threads = through_routine(
        state,
        ("member", viewer, known, called),
        lambda: (
            _listed(_seen_in(state, viewer, member, known)),
            threads_about(state, viewer, called, member),
        ),
    )
    return Record(
        threads=threads,
        linking=quoting.linking(state, viewer, called),
        scenes=scenes and _with_places(names, scenes),
        member=member.pk,
        is_lead=member.is_lead,
        said=quoting.said(state, viewer, member, signing),
        trades=quoting.trades(state, viewer, member, signing),
    )


def _of_page(names: Names, note: Note) -> Record:
    state, viewer, called = names.state, names.viewer, _keys_of(note)

    def work() -> Record:
        here = Scene.objects.filter(campaign=state.table_id, place=note).order_by("number")
        ids = list(here.values_list("pk", flat=True))
        met = _met_in(state, viewer, Q(scene_id__in=here.values("pk"))) if ids else ()
        threads = threads_about(state, viewer, called, None)
        return Record(threads, (), _listed([Sighting(pk) for pk in ids]), met=met)

    record = through_routine(state, ("page", viewer, note.pk, called), work)
    return replace(record, linking=quoting.linking(state, viewer, called))


def _keys_of(note: Note) -> frozenset[str]:
    keys = NoteKey.objects.filter(note=note, kind__in=("title", "alias"))
    return frozenset(filter(None, keys.values_list("key", flat=True)))


def _seen_in(state: TableState, viewer: Viewer, member: CastMember, known: Known) -> list[Sighting]:
    """A Lead is never out of sight, so no meeting is noted for one."""
    if not member.is_lead:
        return sightings(state, viewer, [known], Q(member=member.pk)).get(member.pk, [])
    # A part is archived when they leave early, and also when their entrance is taken back.
    told = Event.objects.filter(STANDING, tagged([member.pk]), facts__isnull=False)
    took_part = Q(archived=False) | Exists(told.filter(scene=OuterRef("scene")))
    parts = Appearance._base_manager.filter(took_part, member=member.pk, scene__archived=False)
    ids = parts.order_by("scene__number").values_list("scene", flat=True)
    return [] if member.is_secret else [Sighting(pk) for pk in dict.fromkeys(ids)]


def _listed(seen: list[Sighting]) -> Scenes | None:
    latest = seen[::-1][:MOST_SCENES]
    found = scene_moments([*seen[:1], *latest]) if seen else {}
    if not (moments := [found[each] for each in latest if each in found]):
        return None
    return Scenes(found.get(seen[0], moments[-1]), tuple(moments), len(seen))


def _met_in(state: TableState, viewer: Viewer, scenes: Q) -> tuple[Met, ...]:
    """The first to be met come first."""
    ids = set(meetings(state.table_id).filter(scenes).values_list("member", flat=True))
    cast = {each.pk: each for each in state.among(CastMember, ids) if viewer.sees(each)}
    known = (Known(pk, each.shown_name, each.alias) for pk, each in cast.items())
    seen = [cast[pk] for pk in sightings(state, viewer, known, scenes)]
    met: list[tuple[CastMember, str]] = []
    for mob in mobs(seen, viewer.name_of, FEW):
        singly = [(each, viewer.name_of(each)) for each in mob.members]
        met += [(mob.members[0], f"{mob.kind} ×{len(singly)}")] if mob.kind else singly
    return tuple(Met(each.pk, name, viewer.face_of(each, state)) for each, name in met[:MOST_MET])


def _with_places(names: Names, scenes: Scenes) -> Scenes:
    pages = names.notes([each.place_id for each in (scenes.first, *scenes.latest) if each.place_id])

    def placed(scene: SceneMoment) -> SceneMoment:
        page = pages.get(scene.place_id or 0)
        if page and fold(page.title) not in fold(scene.title):
            return replace(scene, place=page.title)
        return replace(scene, place_id=None)

    return Scenes(placed(scenes.first), tuple(map(placed, scenes.latest)), scenes.count)

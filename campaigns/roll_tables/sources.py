"""The texts that can be rolled on, each read again as one viewer may read it.

A template names one with `{% written text source="note" of=note.id %}`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from campaigns.engine.projection.log import standing_event
from campaigns.models import CastMember, DeskItem, Handout, Mention, PreparedScene, Scene
from campaigns.models.journal import Audience
from campaigns.scenes.personas.rows import persona_of
from campaigns.world.journal import projection as notes
from campaigns.world.journal.mentions import Names
from characters.sheets.panels import LookAndStory, look_and_story
from rules import front_matter
from rules.markdown import Setting, tables_in
from rules.roll_tables.finding import Found

# The tokens are never drawn, so these need only tell one kind of link from another.
BY_NAME = "name"
_SETTING = Setting(link_address=BY_NAME, picture_address="picture", anchor="text")


@dataclass(frozen=True)
class Source:
    title: str
    texts: tuple[str, ...]
    # Not even the Directors may read it.
    is_private: bool = False
    mentions: tuple[Mention, ...] = ()

    @cached_property
    def tables(self) -> list[Found]:
        return [found for text in self.texts for found in tables_in(text, _SETTING)]


def _note(names: Names, pk: int) -> Source | None:
    if not (note := notes.find(names.state, names.viewer, pk)):
        return None
    mentions = tuple(note.mentions.all())
    _, text = front_matter.split(names.as_markdown(notes.as_read(names, note), mentions))
    return Source(note.title, (text,), note.audience == Audience.PRIVATE, mentions)


def _handout(names: Names, pk: int) -> Source | None:
    handout = names.state.find(Handout, pk)
    if not (handout and names.viewer.sees_row(handout)):
        return None
    return Source(handout.title, (names.viewer.reads(handout.text),))


def _scene(names: Names, pk: int) -> Source | None:
    scene = Scene.objects.filter(campaign=names.table_id, pk=pk, archived=False).first()
    return Source("", (names.viewer.reads(scene.description),)) if scene else None


def _prepared(names: Names, pk: int) -> Source | None:
    prepared = names.state.find(PreparedScene, pk) if names.viewer.is_director else None
    return Source("", (prepared.description,)) if prepared else None


def _desk(names: Names, pk: int) -> Source | None:
    item = names.state.find(DeskItem, pk) if names.viewer.is_director else None
    return Source(item.heading, (item.text,)) if item else None


def _persona(names: Names, member_id: int) -> Source | None:
    member = names.state.find(CastMember, member_id) if names.viewer.is_director else None
    row = persona_of(names.state, member) if member else None
    return Source("", (row.want, row.voice, row.hidden_truth)) if row else None


def _sheet(names: Names, member_id: int) -> Source | None:
    view = look_and_story(names.state, names.viewer, member_id)
    if not (isinstance(view, LookAndStory) and view.markdown):
        return None
    return Source("", (view.look, view.story))


def _recap(names: Names, number: int) -> Source | None:
    session = names.state.campaign.game_sessions.filter(number=number).first()
    return Source("", (names.viewer.reads(session.recap),)) if session else None


def _line(names: Names, sequence: int) -> Source | None:
    if not (found := standing_event(names.table_id, names.viewer, sequence)):
        return None
    event, view = found
    quotes = tuple(line.quote for line in view.lines if line.markdown)
    return Source("", quotes, is_private=not event.for_directors)


SOURCES: dict[str, Callable[[Names, int], Source | None]] = {
    "note": _note,
    "handout": _handout,
    "scene": _scene,
    "prepared": _prepared,
    "desk": _desk,
    "persona": _persona,
    "sheet": _sheet,
    "recap": _recap,
    "line": _line,
}


class Sources:
    """One viewer's sources. Each is read once, however often a roll's links lead to it."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self._read: dict[tuple[str, int], Source | None] = {}

    def source(self, kind: str, pk: int) -> Source | None:
        if (kind, pk) not in self._read:
            self._read[kind, pk] = SOURCES[kind](self.names, pk)
        return self._read[kind, pk]

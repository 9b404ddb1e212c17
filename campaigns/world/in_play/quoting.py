"""The latest lines of the story that a reader knows to belong on a page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from django.db.models import Q

from campaigns.engine.index import ROUTINE
from campaigns.engine.lines import Line, LineKind
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState
from campaigns.history.names import concerning
from campaigns.history.reading import STANDING, read, tagged
from campaigns.models import CastMember
from campaigns.story.threads.words import shortened
from campaigns.world.in_play.keeping import WITH_A_LINK, gathered
from rules.markdown.links import LINK, Link
from rules.text import fold

MOST_LINES = 5
LONGEST_QUOTE = 240


@dataclass(frozen=True)
class Quoted:
    sequence: int
    who: str
    what: str
    words: str
    privacy: str


def _quotes(
    state: TableState, viewer: Viewer, where: Q, belongs: Callable[[Line], object]
) -> Iterator[Quoted]:
    """Newest first."""
    for event in read(state.table_id, viewer, where & STANDING, newest_first=True, batch=20):
        for line in filter(belongs, reversed(event.lines)):
            words = shortened(line.words, LONGEST_QUOTE)
            privacy = "" if line.is_public else line.privacy_label
            yield Quoted(event.sequence, line.who, line.what, words, privacy)


def said(
    state: TableState, viewer: Viewer, member: CastMember, names: frozenset[str] | None
) -> tuple[Quoted, ...]:
    def is_theirs(line: Line) -> bool:
        signed = names is None or fold(line.who) in names
        return line.is_talk and member.pk in line.about and signed and bool(line.words)

    def find(where: Q) -> Iterator[Quoted]:
        talk = tagged([member.pk]) & tagged([LineKind.TALK])
        return _quotes(state, viewer, where & talk, is_theirs)

    key = "said", viewer, member.pk, names
    return gathered(state, key, find, lambda e: e.has(member.pk, LineKind.TALK), MOST_LINES)


def trades(
    state: TableState, viewer: Viewer, member: CastMember, names: frozenset[str] | None
) -> tuple[Quoted, ...]:
    """And gifts."""
    if not (marks := state.ruleset.trading_marks):
        return ()

    def find(where: Q) -> Iterator[Quoted]:
        concerns = cache(lambda: concerning(member, viewer, among=~tagged(ROUTINE)))

        def is_theirs(line: Line) -> bool:
            return line.mark in marks and len(line.about) == 2 and concerns()(line)

        likely = Q(notable=True) & tagged([member.pk]) & tagged(marks)
        return _quotes(state, viewer, where & likely, is_theirs)

    key = "trades", viewer, member.pk, names
    return gathered(
        state, key, find, lambda e: any(e.has(member.pk, mark) for mark in marks), MOST_LINES
    )


def linking(state: TableState, viewer: Viewer, names: frozenset[str]) -> tuple[Quoted, ...]:
    """The lines with a `[[link]]` to one of these folded names."""

    def links(line: Line) -> bool:
        inside = LINK.findall(line.quote) if line.markdown else ()
        return any(fold(Link.parse(each).name) in names for each in inside)

    def find(where: Q) -> Iterator[Quoted]:
        named = (Q(text__contains=name) | Q(secret_text__contains=name) for name in names)
        return _quotes(state, viewer, where & reduce(or_, named) & WITH_A_LINK, links)

    if not names:
        return ()
    key = "linking", viewer, names
    return gathered(state, key, find, lambda e: e.has_link and any(map(e.says, names)), MOST_LINES)

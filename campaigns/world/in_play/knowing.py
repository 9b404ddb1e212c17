"""The names by which a reader knows each Character, without reading every line about them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from campaigns.engine.lines import Line, LineKind, from_facts
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.telling import RENAMED
from campaigns.engine.state import TableState, remembered
from campaigns.history.names import known_names
from campaigns.history.reading import STANDING
from campaigns.models import Event
from campaigns.world.in_play.keeping import gathered


class Known(NamedTuple):
    """As much of a cast member as it takes to say which names are theirs."""

    id: int
    shown_name: str
    alias: str


class _Rename(NamedTuple):
    sequence: int
    line: Line


@remembered
def _renames(state: TableState) -> dict[int, list[Line]]:
    """The public ones, by member, newest first."""

    def find(where: Q) -> Iterator[_Rename]:
        events = Event.objects.filter(where, STANDING, campaign=state.table_id)
        told = events.filter(text__contains=RENAMED).order_by("-sequence")
        for sequence, facts in told.values_list("sequence", "facts"):
            lines = from_facts(facts)[::-1]
            yield from (_Rename(sequence, each) for each in lines if each.kind is LineKind.RENAME)

    by_member = defaultdict(list)
    for _, line in gathered(state, "renames", find, lambda trace: trace.says(RENAMED)):
        for member_id in line.about:
            by_member[member_id].append(line)
    return by_member


def told_names(state: TableState, member: Known) -> frozenset[str]:
    """Folded: those that Players have been told are one person's."""
    renames = _renames(state).get(member.id, [])
    return frozenset(known_names(member.shown_name, renames, disguised=bool(member.alias)))


def names_for(state: TableState, viewer: Viewer, member: Known) -> frozenset[str] | None:
    """None for a Director, who knows them under any."""
    return None if viewer.is_director else told_names(state, member)

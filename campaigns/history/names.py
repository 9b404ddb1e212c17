"""Which lines a reader knows to be about a Character, who may have gone by several names."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.db.models import Q

from campaigns.engine.lines import Line, LineKind, from_facts, search_text
from campaigns.engine.projection.viewer import Viewer
from campaigns.history.reading import STANDING, tagged
from campaigns.models import CastMember, Event
from rules.text import fold

Concerns = Callable[[Line], bool]
BETWEEN_NAMES = re.compile(", | and | to ")


def concerning(member: CastMember, viewer: Viewer, among: Q = STANDING) -> Concerns:
    """A test of whether a line is about the member, as far as this viewer knows.

    Players get only the lines that use a name they can connect with the member. Otherwise the
    filter would show them that two names belong to one person. The names are learnt from the
    Events that `among` leaves.
    """
    if viewer.is_director or (member.is_lead and not member.alias):
        return lambda line: member.pk in line.about
    lines = _public_lines(member, among)
    names = known_names(member.shown_name, lines, disguised=bool(member.alias))
    # Longest first, so that Tall stranger is read as one name and not as Stranger.
    every = sorted(names | _subjects(lines), key=len, reverse=True)
    whole = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, every))})(?!\w)")

    def concerns(line: Line) -> bool:
        return member.pk in line.about and not names.isdisjoint(whole.findall(_naming(line)))

    return concerns


def _naming(line: Line) -> str:
    """The line's folded text without its quote, in which a speaker may name anybody."""
    return search_text([replace(line, quote="")])


def _public_lines(member: CastMember, among: Q) -> list[Line]:
    """All that are about them, newest first."""
    events = Event.objects.filter(STANDING, among, tagged([member.pk]), campaign=member.campaign_id)
    every = events.order_by("-sequence").values_list("facts", flat=True).iterator()
    return [line for facts in every for line in from_facts(facts) if member.pk in line.about]


def _subjects(lines: list[Line]) -> set[str]:
    """The folded names that these lines begin with, which include all that they went by."""
    subjects: set[str] = set()
    for line in lines:
        subjects.update(BETWEEN_NAMES.split(line.who) if len(line.about) > 1 else [line.who])
    return set(map(fold, subjects)) - {""}


def known_names(shown_name: str, lines: list[Line], *, disguised: bool) -> set[str]:
    """Their folded name and, if it is no alias, each that these lines, newest first, led to it."""
    names = {fold(shown_name)}
    if not disguised:
        for line in lines:
            if line.kind is LineKind.RENAME and not names.isdisjoint(map(fold, line.names)):
                names.add(fold(line.who))
    return names

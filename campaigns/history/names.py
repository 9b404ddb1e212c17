"""Which lines a reader knows to be about a Character, who may have gone by several names."""

import re
from collections.abc import Callable
from dataclasses import replace

from campaigns.engine.lines import Line, from_facts, search_text
from campaigns.engine.names import NOW_KNOWN_AS
from campaigns.engine.projection.viewer import Viewer
from campaigns.history.reading import STANDING, read, tagged
from campaigns.models import CastMember, Event
from rules.text import fold

Concerns = Callable[[Line], bool]
BETWEEN_NAMES = re.compile(", | and | to ")


def concerning(member: CastMember, viewer: Viewer) -> Concerns:
    """Gathering an NPC's lines must not be what shows Players that two names were one person."""
    if viewer.is_director or (member.is_lead and not member.alias):
        return lambda line: member.pk in line.about
    names = _known_names(member, viewer)
    # Longest first, so that Tall stranger is read as one name and not as Stranger.
    every = sorted(names | _subjects(member), key=len, reverse=True)
    whole = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, every))})(?!\w)")

    def concerns(line: Line) -> bool:
        return member.pk in line.about and not names.isdisjoint(whole.findall(_naming(line)))

    return concerns


def _naming(line: Line) -> str:
    """Folded. A quote is someone's own words, and may name anybody."""
    return search_text([replace(line, quote="")])


def _subjects(member: CastMember) -> set[str]:
    """Folded. Whoever heads a public line about them, which covers the names they went by."""
    events = Event.objects.filter(STANDING & tagged([member.pk]), campaign=member.campaign_id)
    subjects: set[str] = set()
    for facts in events.values_list("facts", flat=True).iterator():
        for line in (each for each in from_facts(facts) if member.pk in each.about):
            subjects.update(BETWEEN_NAMES.split(line.who) if line.about[1:] else [line.who])
    return set(map(fold, subjects)) - {""}


def _known_names(member: CastMember, viewer: Viewer) -> set[str]:
    """Folded. Once no alias holds, they include each that the viewer was told had become one."""
    names = {fold(member.shown_name)}
    if member.alias:
        return names
    where = STANDING & tagged([member.pk])
    for event in read(member.campaign_id, viewer, where, newest_first=True, search=NOW_KNOWN_AS):
        for line in event.lines:
            _, renamed, name = line.what.partition(NOW_KNOWN_AS)
            if renamed and member.pk in line.about and fold(name.strip()) in names:
                names.add(fold(line.who))
    return names

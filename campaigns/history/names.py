"""Which lines a reader knows to be about a Character, who may have gone by several names."""

from collections.abc import Callable

from campaigns.cast.names import NOW_KNOWN_AS
from campaigns.history.reading import STANDING, read, tagged
from campaigns.log.lines import Line, search_text
from campaigns.models import CastMember
from campaigns.projection.viewer import Viewer
from rules.text import fold

Concerns = Callable[[Line], bool]


def concerning(member: CastMember, viewer: Viewer) -> Concerns:
    """Gathering an NPC's lines must not be what shows Players that two names were one person."""
    if viewer.is_director or (member.is_lead and not member.alias):
        return lambda line: member.pk in line.about
    names = _known_names(member, viewer)
    return lambda line: member.pk in line.about and any(n in search_text([line]) for n in names)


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

"""What a name means to whoever follows it. A secret thing is as absent as one that never was."""

import re

from campaigns.engine.lines import LineKind
from campaigns.engine.marks import is_picture_name
from campaigns.engine.projection.log import lines_for, matching, readable
from campaigns.engine.projection.viewer import AUDIENCE
from campaigns.models import CastMember, Handout, NoteVersion
from campaigns.models.journal import Audience
from campaigns.world.journal import attachments
from campaigns.world.journal.mentions import Names, Subject
from rules.text import fold

# Obsidian names a picture by its file.
_EXTENSION = re.compile(r"\.(png|jpe?g|webp|gif|avif|heic)$", re.IGNORECASE)
MOST_RENAMES = 5


def find(names: Names, name: str) -> Subject | Handout | None:
    """A Character, else a note, else a handout, else whatever once had the name in the open."""
    if not fold(name):
        return None
    return (
        _named_now(names, name)
        or _handout(names, name)
        or _retitled(names, name)
        or _renamed(names, name)
    )


def find_picture(names: Names, name: str) -> str:
    """The file of a handout's picture, else a page's, else a portrait. Blank if none is seen."""
    if is_picture_name(name):
        return name if attachments.seen_by(names, name) else ""
    if (handout := _handout(names, name)) and handout.picture:
        return handout.picture
    if attachment := attachments.called(names, name):
        return attachment.picture
    member = find(names, _EXTENSION.sub("", name))
    if isinstance(member, CastMember) and names.viewer.sees_face(member):
        return member.character.portrait
    return ""


def _handout(names: Names, name: str) -> Handout | None:
    return names.handout(name) or names.handout(_EXTENSION.sub("", name))


def _named_now(names: Names, name: str) -> Subject | None:
    """A Director also knows everyone by the name that Players do, or will."""
    if (found := names.find(name)) or not names.viewer.is_director:
        return found
    aliased = (each for each in names.members.values() if fold(each.alias) == fold(name))
    return Names(names.state, AUDIENCE).find(name) or next(aliased, None)


def _retitled(names: Names, name: str) -> Subject | None:
    shared = NoteVersion.objects.filter(note__campaign=names.table_id, audience=Audience.SHARED)
    titles = shared.order_by("-pk").values_list("note", "title")
    notes = names.notes([pk for pk, title in titles if fold(title) == fold(name)])
    return next(map(names.one, notes.values()), None)


def _renamed(names: Names, name: str) -> Subject | None:
    """It follows only the words of lines that the viewer has read, so it tells them nothing new."""
    for _ in range(MOST_RENAMES):
        if not (name := _next_name(names, name)):
            break
        if found := _named_now(names, name):
            return found
    return None


def _next_name(names: Names, name: str) -> str:
    told = readable(names.table_id).filter(matching(names.viewer, name), undone=False)
    for event in told.filter(facts__icontains=f'"{LineKind.RENAME}"').order_by("-sequence"):
        for line in lines_for(event, names.viewer):
            if line.kind is LineKind.RENAME and line.names and fold(line.who) == fold(name):
                return line.names[0]
    return ""

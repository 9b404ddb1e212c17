"""Pages inside pages. To its reader, one whose parent they cannot read has none."""

from collections.abc import Iterator

from campaigns.engine.runner.refusals import Refusal
from campaigns.models import Note
from campaigns.world.journal.directory import Directory
from campaigns.world.journal.stored_links import key_for


def ancestors(names: Directory, note: Note) -> list[Note]:
    """Outermost first."""
    found: list[Note] = []
    while parent := names.note(note.parent_id):
        if parent in found:  # Only a damaged campaign file has a circle.
            break
        found.insert(0, note := parent)
    return found


def parent_for(names: Directory, note: Note, typed: str) -> int | None:
    """The id of the page that the writer named. If they left the box alone, the one that it had."""
    before = ancestors(names, note)[-1:]
    if key_for(typed) == key_for(names.label(before[0]) if before else ""):
        return note.parent_id
    if not typed:
        return None
    found = names.find(typed.removeprefix("[[").removesuffix("]]"))
    if not (parent := found and names.page_of(found)):
        raise Refusal(f"There is no page called “{typed[:100]}” to put this one inside.")
    trail = [*ancestors(names, parent), parent]
    if note in trail:
        raise Refusal(f"This page cannot go inside “{typed}”, which is itself or is inside it.")
    if note.pk in upwards(trail[0].pk):
        # The circle runs through a page that the writer cannot read, which a refusal would betray.
        Note.objects.filter(pk=trail[0].pk).update(parent=None)
    return parent.pk


def upwards(pk: int | None) -> Iterator[int]:
    passed = set()
    while pk and pk not in passed:
        passed.add(pk)
        yield pk
        pk = Note.objects.values_list("parent", flat=True).get(pk=pk)

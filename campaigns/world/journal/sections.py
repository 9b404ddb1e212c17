"""The parts of a page that are live, and that a Character's sheet has too."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar

from campaigns.engine.projection.panels import panel
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.state import TableState, remembered
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.steady import steady

Section = TypeVar("Section", bound=Callable[[Names, Subject], Hashable])


def page_section(template: str, *, of_the_log: bool = False) -> Callable[[Section], Section]:
    """Its view is None where the viewer knows of no such page or Character.

    One that is `of_the_log` is projected at every Event, rolls and talk included.
    """

    def register(project: Section) -> Section:
        for page, find in (("journal_note", _page), ("sheet", _character)):
            projected = _finding(project, find)
            panel(template, page)(projected if of_the_log else steady(projected))
        return project

    return register


def _finding(
    project: Callable[[Names, Subject], Hashable], find: Callable[[Names, int], Subject | None]
) -> Callable[[TableState, Viewer, int], Hashable]:
    @wraps(project)
    def projected(state: TableState, viewer: Viewer, subject: int) -> Hashable:
        names = names_for(state, viewer)
        # What `names` has read already needs no query, which would make the panel look steady.
        state.fleeting_reads += 1
        found = find(names, subject)
        return project(names, found) if found else None

    return projected


@remembered
def names_for(state: TableState, viewer: Viewer) -> Names:
    """One for all of a page's panels."""
    return Names(state, viewer)


def _page(names: Names, note_id: int) -> Subject | None:
    return names.one(note) if (note := names.note(note_id)) else None


def _character(names: Names, member_id: int) -> Subject | None:
    return names.subject(member_id=member_id)

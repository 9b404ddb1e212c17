"""Panels: the parts of a page that show present state. Each feature adds its own to a page."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from campaigns.engine.projection.viewer import Viewer, viewer_for
from campaigns.engine.registry import Registry
from campaigns.engine.state import TableState


@dataclass(frozen=True)
class Panel:
    """Its template fills the element `#panel-<name>`."""

    name: str
    template: str
    view: Hashable


# Given the state, the viewer and the id of whatever the page is about.
Project = Callable[[TableState, Viewer, int], Hashable]

PAGES: dict[str, Registry[tuple[str, Project]]] = defaultdict(Registry)
# The templates of the panels that are neither projected for a Player nor named to one.
_DIRECTORS_ONLY: set[str] = set()


class Asked(int):
    """A page's subject, with the query of a list that is filtered or paged by its address."""

    query: str

    def __new__(cls, subject: int = 0, query: str = "") -> "Asked":
        asked = super().__new__(cls, subject)
        asked.query = query
        return asked


def query_of(subject: int) -> str:
    return subject.query if isinstance(subject, Asked) else ""


def panel(template: str, *pages: str, directors_only: bool = False) -> Callable[[Project], Project]:
    """Put a panel, named after its template, on these pages. Those of "frame" are on every page."""

    def register(project: Project) -> Project:
        name = PurePosixPath(template).stem
        if directors_only:
            _DIRECTORS_ONLY.add(template)
        for page in pages:
            PAGES[page].offer(name, (template, project), decorated=project)
        return project

    return register


def panels(state: TableState, viewer: Viewer, page: str, subject: int = 0) -> list[Panel]:
    return list(each_panel(state, viewer, page, subject))


def each_panel(
    state: TableState, viewer: Viewer, page: str, subject: int, *, skipping: Collection[str] = ()
) -> Iterator[Panel]:
    """The page's panels, each projected only when the caller gets to it."""
    wanted = PAGES["frame"].at(state.campaign) | PAGES[page].at(state.campaign)
    viewer = viewer_for(page, viewer)
    for name, (template, project) in wanted.items():
        if name not in skipping and (viewer.is_director or template not in _DIRECTORS_ONLY):
            yield Panel(name, template, project(state, viewer, subject))

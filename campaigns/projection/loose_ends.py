"""What the story still owes: for a Director everyone's, for a Player their own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.projection.buttons import Button
from campaigns.projection.viewer import Viewer
from campaigns.registry import Registry
from campaigns.state import TableState


@dataclass(frozen=True)
class LooseEnd:
    # Unique on the page, and steady, so that an update morphs it in place.
    id: str
    title: str
    detail: str = ""
    buttons: tuple[Button, ...] = ()
    secret: bool = False
    # Whether it wants this viewer's attention now, rather than at some quiet moment.
    pressing: bool = False


Finder = Callable[[TableState, Viewer], Iterable[LooseEnd]]
_FINDERS: Registry[Finder] = Registry()


def loose_end(finder: Finder) -> Finder:
    _FINDERS.add(f"{finder.__module__}.{finder.__name__}", finder, defined_by=finder)
    return finder


def loose_ends(state: TableState, viewer: Viewer) -> tuple[LooseEnd, ...]:
    finders = _FINDERS.at(state.campaign).values()
    found = [end for finder in finders for end in finder(state, viewer)]
    return tuple(sorted(found, key=lambda end: not end.pressing))

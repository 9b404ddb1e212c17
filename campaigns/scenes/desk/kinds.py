"""How a kind of item joins the desk, from any module that a Feature lists."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from django.utils.text import Truncator

from campaigns.engine.projection.buttons import Button
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.registry import Registry
from campaigns.engine.state import TableState
from campaigns.models import DeskItem
from campaigns.models.desk import DeskKind
from rules.markdown import plain_words


@dataclass(frozen=True)
class Face:
    """How an item looks. Its template gets this as `item.face`."""

    # A few plain words, which name the item in menus and in the story.
    label: str
    view: Hashable = None
    # What its menu offers first, before editing, moving and removing it.
    menu: tuple[Button, ...] = ()


def opening_words(text: str) -> str:
    words = plain_words(text[:200], with_secrets=True) or text[:200]
    return Truncator(" ".join(words.split())).chars(40)


# It gives None for an item with nothing to show, such as a handout that has been discarded.
Project = Callable[[TableState, Viewer, DeskItem], Face | None]


@dataclass(frozen=True)
class Kind:
    project: Project
    # It draws the inside of the item's row, given an `ItemView` as `item`. The desk adds the menu.
    template: str
    # The words of its button under "Add", and a command whose form is a `PlaceForm`.
    add_label: str
    add: str
    # A command whose form has an `ItemField` named `item`, if the kind can be edited.
    edit: str


KINDS: Registry[Kind] = Registry()


def desk_kind(
    kind: DeskKind, template: str, *, add_label: str, add: str, edit: str = ""
) -> Callable[[Project], Project]:
    def register(project: Project) -> Project:
        KINDS.offer(kind, Kind(project, template, add_label, add, edit), decorated=project)
        return project

    return register

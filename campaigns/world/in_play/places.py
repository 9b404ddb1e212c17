"""What a Director can do from a place's page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.fields import RowField
from campaigns.engine.runner.forms import EditForm, Submit
from campaigns.engine.runner.play import Play
from campaigns.engine.runner.registry import command
from campaigns.engine.state import TableState
from campaigns.engine.web.pages import whole_number
from campaigns.models import Note
from campaigns.models.journal import Topic
from campaigns.scenes.backdrops.forms import DrawingForm
from campaigns.scenes.places.choosing import places
from campaigns.scenes.places.lending import DRAWN, backdrop_at, is_shared
from campaigns.world.journal.mentions import Names, Subject
from campaigns.world.journal.sections import page_section
from rules.art.backdrops.terms import Backdrop


@dataclass(frozen=True)
class PlaceTools:
    id: int
    backdrop: Backdrop
    shared: bool


@page_section("campaigns/world/in_play/panels/place_tools.html")
def _tools(names: Names, subject: Subject) -> PlaceTools | None:
    if not (names.viewer.is_director and isinstance(subject, Note)):
        return None
    is_place = subject.topic == Topic.PLACE
    place = places(names.table_id).filter(pk=subject.pk).first() if is_place else None
    return PlaceTools(place.pk, backdrop_at(place, "", {}), is_shared(place)) if place else None


def _unlisted(state: TableState, viewer: Viewer) -> Iterator[tuple[Note, str]]:
    return iter(())


class _PageField(RowField):
    """A place by its id, without reading the others."""

    def __init__(self) -> None:
        super().__init__(_unlisted, missing="That page is no longer a place that you can use.")

    def get(self, pk: str) -> Note | None:
        return places(self._state.table_id).filter(pk=whole_number(pk) or 0).first()


class PlaceBackdropForm(DrawingForm, EditForm):
    lede = "Scenes that are set here from now on take it."
    submits = (Submit("Use this backdrop"),)
    field_order = ["light", "weather", "drawing"]
    takes_focus = False

    page = _PageField()

    def prepare(self) -> None:
        self.place: Note = self.row("page")
        self.heading = f"The backdrop of {self.place.title}"

    def first_backdrop(self) -> Backdrop:
        return backdrop_at(self.place, "", {})

    def current(self) -> dict[str, Any]:
        return {part: getattr(self.place, part) for part in DRAWN}


@command(PlaceBackdropForm, director_only=True, undoable=False)
def set_place_backdrop(play: Play, *, page: Note, edits: dict[str, str]) -> None:
    """Like any other change to a page, it is outside undo."""
    play.update(page, **edits)

"""What the commands of every kind of desk item share."""

from collections.abc import Iterator
from typing import Any

from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runner.choices import STARTED, open_scenes, prepared_scenes
from campaigns.engine.runner.fields import Among, RowField
from campaigns.engine.runner.forms import CommandForm
from campaigns.engine.runner.refusals import Refusal
from campaigns.engine.state import TableState
from campaigns.models import DeskItem
from campaigns.models.desk import DeskKind
from campaigns.scenes.commands import ENDED
from campaigns.scenes.desk.places import Place, place_of

GONE = "That is no longer on the desk."


class PlaceForm(CommandForm):
    """Names a live Scene or a prepared one. The command gets whichever it is as `place`."""

    scene = RowField(open_scenes, required=False, missing=ENDED)
    prepared = RowField(prepared_scenes, required=False, missing=STARTED)

    def arguments(self) -> dict[str, Any]:
        given = dict(super().arguments())
        places: list[Place] = list(filter(None, [given.pop("scene"), given.pop("prepared")]))
        if len(places) != 1:
            raise Refusal("Name one Scene, either live or prepared.")
        return {**given, "place": places[0]}


def items(*kinds: DeskKind) -> Among:
    """The items that are in a Scene or left over: of these kinds, or else of any."""

    def among(state: TableState, viewer: Viewer) -> Iterator[tuple[DeskItem, str]]:
        for item in state.rows(DeskItem):
            if item.kind in (kinds or DeskKind) and (place_of(state, item) or not item.used):
                yield item, item.text

    return among


class ItemField(RowField):
    def __init__(self, *kinds: DeskKind) -> None:
        super().__init__(items(*kinds), missing=GONE)
